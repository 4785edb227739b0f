//! Sets the helpers beside an author's code, whatever names that takes.

use crate::scene::wgsl::tokens;

const HELPERS: &str = include_str!("../../../shaders/user_helpers.wgsl");

/// The helpers, with those renamed whose names the author uses for something else.
pub fn beside(text: &str) -> String {
    let taken = declared_names(text);
    let ours = declared_names(HELPERS);
    let mut helpers = HELPERS.to_string();
    for (at, word) in tokens(HELPERS).into_iter().rev() {
        if taken.contains(&word) && ours.contains(&word) {
            helpers.insert_str(at, "built_in_");
        }
    }
    helpers
}

/// The names declared outside any function.
pub fn declared_names(text: &str) -> Vec<&str> {
    let words: Vec<&str> = tokens(text).into_iter().map(|(_, word)| word).collect();
    let mut depth = 0;
    let mut names = Vec::new();
    for start in 0..words.len() {
        match words[start..] {
            ["{", ..] => depth += 1,
            ["}", ..] => depth -= 1,
            ["var", "<", _, ">", name, ..] | ["fn" | "const" | "override" | "struct" | "alias", name, ..]
                if depth == 0 =>
            {
                names.push(name)
            }
            _ => {}
        }
    }
    names
}

/// Their signatures alone, which no name of the author's can break. Mistakes are looked for beside these.
pub fn hollowed(helpers: &str) -> String {
    let mut is_in_body = false;
    let hollow = |line: &str| match line.strip_suffix(" {").and_then(|head| head.rsplit_once("-> ")) {
        _ if is_in_body => {
            is_in_body = line != "}";
            String::new()
        }
        Some((_, result)) => {
            is_in_body = true;
            format!("{line} return {result}(); }}\n")
        }
        None => format!("{line}\n"),
    };
    helpers.lines().map(hollow).collect()
}

/// The author's code, with those of its names changed that would hide a built-in from the helpers.
pub fn unshadowed(code: &str, taken: &[&str]) -> String {
    let (words, ours) = (tokens(HELPERS), declared_names(HELPERS));
    let is_needed =
        |name: &str| !ours.contains(&name) && words.windows(2).any(|pair| (pair[0].1, pair[1].1) == (name, "("));
    let hiding: Vec<&str> = taken.iter().copied().filter(|name| is_needed(name)).collect();
    let mut renamed = code.to_string();
    for (at, _) in tokens(code).into_iter().rev().filter(|(_, word)| hiding.contains(word)) {
        renamed.insert_str(at, "own_");
    }
    renamed
}
