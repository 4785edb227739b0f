//! A line of a shader, with carets under the mistake.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

/// The most characters that are shown before the mistake, and from its start on.
const BEFORE: usize = 60;
const AFTER: usize = 70;

/// `span` is in bytes from the line's start, and may run past its end.
pub fn excerpt(number: usize, line: &str, span: Range<usize>) -> String {
    let (before, after) = line.split_at(line.floor_char_boundary(span.start));
    let before = before.trim_start();
    let start = before.char_indices().nth_back(BEFORE).map(|(start, _)| start);
    let end = after.char_indices().nth(AFTER).map(|(end, _)| end);
    let plain = |text: &str| text.replace(char::is_control, " ");
    let before = plain(&start.map_or(before.into(), |start| format!("…{}", &before[start..])));
    let after = end.map_or(after.trim_end().into(), |end| format!("{}…", &after[..end]));
    let carets = "^".repeat(plain(&after[..after.floor_char_boundary(span.len())]).width().max(1));
    let (gutter, indent) = (" ".repeat(number.to_string().len()), " ".repeat(before.width()));
    format!("  {number} | {before}{}\n  {gutter} | {indent}{carets}", plain(&after))
}
