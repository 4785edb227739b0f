//! WGSL text as words and marks.

/// A word or a punctuation mark, with its offset.
pub type Token<'a> = (usize, &'a str);

/// The words and punctuation marks of WGSL text with their offsets, without comments or space.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    // WGSL ends a line comment at any of these, and so must we, or code could hide behind one.
    let line_ends = ['\n', '\x0b', '\x0c', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
    let (mut found, mut at, mut comment_depth) = (Vec::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        at += if rest.starts_with("/*") {
            comment_depth += 1;
            2
        } else if comment_depth > 0 && rest.starts_with("*/") {
            comment_depth -= 1;
            2
        } else if comment_depth > 0 || first.is_whitespace() {
            first.len_utf8()
        } else if rest.starts_with("//") {
            rest.find(line_ends).unwrap_or(rest.len())
        } else {
            let length = rest.find(|c| !is_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
            found.push((at, &rest[..length]));
            length
        };
    }
    found
}

/// The arguments within the bracket that `words` starts with.
pub fn arguments<'a>(words: &'a [Token<'a>]) -> Vec<&'a [Token<'a>]> {
    let (mut found, mut depth, mut start) = (Vec::new(), 0, 1);
    for (index, &(_, word)) in words.iter().enumerate() {
        depth += i32::from(["(", "["].contains(&word)) - i32::from([")", "]"].contains(&word));
        if depth == 0 || (depth == 1 && word == ",") {
            found.extend(words.get(start..index).filter(|argument| !argument.is_empty()));
            start = index + 1;
        }
        if depth == 0 {
            break;
        }
    }
    found
}

/// The bytes from the first of these to the last.
pub fn extent(words: &[Token]) -> std::ops::Range<usize> {
    words.first().zip(words.last()).map_or(0..0, |(&(start, _), &(last, word))| start..last + word.len())
}
