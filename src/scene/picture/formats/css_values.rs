//! Works out the variables and the colours in a CSS value.

use colorgrad::Color;

use super::cascade::Declaration;
use crate::error::shorten;

/// Those that usvg lacks, and those of which it knows only some forms.
const FUNCTIONS: [&str; 8] = ["var(", "light-dark(", "color-mix(", "color(", "oklch(", "oklab(", "lch(", "lab("];
const MORE_FUNCTIONS: [&str; 5] = ["hwb(", "rgb(", "rgba(", "hsl(", "hsla("];
/// Variables can name each other, so their depth is limited, and so is a value's length.
const MAX_DEPTH: u32 = 16;
const MAX_BYTES: usize = 1 << 12;

/// Whether the text may hold anything that [`resolved`] would change.
pub(super) fn is_modern(text: &str) -> bool {
    next_call(text).is_some()
}

/// `variables` has the outermost element's first. `work` is what is left of a budget of calls.
pub(super) fn resolved(
    mut text: &str,
    variables: &[Declaration],
    depth: u32,
    work: &mut u32,
) -> Result<String, String> {
    let mut plain = String::new();
    while let Some((start, function, inside)) = next_call(text) {
        let call = &text[start..][..function.len() + inside.len() + 1];
        let endless = || format!("`{}` never comes to a colour: its variables name each other", shorten(call));
        *work = work
            .checked_sub(1)
            .filter(|_| depth <= MAX_DEPTH && (depth == 0 || plain.len() < MAX_BYTES))
            .ok_or_else(endless)?;
        let value = if function == "var(" {
            let (name, fallback) = inside.split_once(',').unwrap_or((inside, "currentColor"));
            let known = variables.iter().rfind(|(known, _)| *known == name.trim());
            resolved(known.map_or(fallback.trim(), |(_, value)| value), variables, depth + 1, work)?
        } else {
            let inside = resolved(inside, variables, depth + 1, work)?;
            match Color::from_html(format!("{function}{inside})")) {
                Ok(colour) => colour.clamp().to_css_hex().to_string(),
                Err(_) if function == "light-dark(" => inside.split(',').next().unwrap_or_default().into(),
                Err(_) if MORE_FUNCTIONS.contains(&function) => format!("{function}{inside})"),
                Err(_) => return Err(format!("the colour `{}` cannot be drawn; write it as #rrggbb", shorten(call))),
            }
        };
        plain.extend([&text[..start], &value]);
        text = &text[start + call.len()..];
    }
    Ok(plain + text)
}

/// Where the first call starts, its function, and what is within its brackets.
fn next_call(text: &str) -> Option<(usize, &'static str, &str)> {
    text.match_indices('(').find_map(|(bracket, _)| {
        let start = text[..bracket].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '-').len();
        let function = FUNCTIONS
            .into_iter()
            .chain(MORE_FUNCTIONS)
            .find(|name| name.eq_ignore_ascii_case(&text[start..=bracket]))?;
        let (rest, mut depth) = (&text[bracket + 1..], 1);
        let end = rest.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        });
        Some((start, function, &rest[..end?]))
    })
}
