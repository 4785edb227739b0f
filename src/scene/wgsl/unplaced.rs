//! Finds the statement that an error is in, when naga gives it no place or the wrong one.

use std::ops::Range;

use super::tokens::{extent, tokens};

/// Leaves out more and more of the statements in functions, until `fails` no longer does.
pub fn statement(text: &str, fails: impl Fn(&str) -> bool) -> Option<Range<usize>> {
    let (words, mut statements) = (tokens(text), Vec::new());
    let (mut start, mut braces, mut brackets, mut is_in_function) = (0, 0, 0, false);
    for (index, &(_, word)) in words.iter().enumerate() {
        is_in_function |= word == "fn";
        brackets += i32::from(word == "(") - i32::from(word == ")");
        if word == "{" || word == "}" || (word == ";" && brackets == 0) {
            // What opens a block goes by becoming a bare block.
            statements.extend((is_in_function && braces > 0 && start < index).then(|| extent(&words[start..index])));
            braces += i32::from(word == "{") - i32::from(word == "}");
            (start, is_in_function) = (index + 1, is_in_function && braces > 0);
        }
    }
    let still_fails = |kept_until: usize| {
        let mut kept = text.to_string();
        for later in statements.iter().filter(|later| later.start >= kept_until) {
            kept.replace_range(later.clone(), &" ".repeat(later.len()));
        }
        fails(&kept)
    };
    statements
        .get(statements.partition_point(|statement| !still_fails(statement.end)))
        .filter(|_| !still_fails(0))
        .cloned()
}

/// The word at `name` where it stands in the statement, or else the whole statement.
pub fn name_within(text: &str, statement: Range<usize>, name: Option<Range<usize>>) -> Range<usize> {
    let found = tokens(&text[statement.clone()])
        .into_iter()
        .rfind(|&(_, word)| Some(word) == name.clone().and_then(|name| text.get(name)));
    found.map_or(statement.clone(), |(at, word)| statement.start + at..statement.start + at + word.len())
}
