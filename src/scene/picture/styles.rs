//! Rewrites the CSS in an SVG that usvg does not know: variables, and the newer ways to write a colour.

use std::ops::Range;

use colorgrad::Color;
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};

use crate::error::shorten;

/// Those that usvg lacks, and those of which it knows only some forms.
const FUNCTIONS: [&str; 8] = ["var(", "light-dark(", "color-mix(", "color(", "oklch(", "oklab(", "lch(", "lab("];
const MORE_FUNCTIONS: [&str; 5] = ["hwb(", "rgb(", "rgba(", "hsl(", "hsla("];
/// Variables can name each other, so their work is limited: in depth, and in nested calls.
const MAX_DEPTH: u32 = 16;
const MAX_CALLS: u32 = 100_000;

/// Fails with what cannot be drawn.
pub(super) fn modernised(svg: &str) -> Result<String, String> {
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document =
        Document::parse_with_options(svg, options).map_err(|cause| format!("it is not a readable SVG: {cause}"))?;
    if let Some(words) = document.descendants().find_map(html_words) {
        return Err(format!(
            "`{}` is HTML in a <foreignObject>, which cannot be drawn; export it as text, outlines or a PNG",
            shorten(words)
        ));
    }
    let is_sheet = |node: &Node| node.is_text() && node.parent().is_some_and(|parent| parent.has_tag_name("style"));
    let sheet: String = document.descendants().filter(is_sheet).filter_map(|node| node.text()).collect();
    let mut styles = Styles { variables: variables(&sheet), calls: 0 };
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for node in document.descendants() {
        let values =
            node.attributes().filter(|one| !["href", "id", "d"].contains(&one.name())).map(|one| one.range_value());
        let whole_sheet = node.parent().filter(|_| is_sheet(&node)).map(|style| style.range());
        for range in values.chain(whole_sheet).filter(|range| svg[range.clone()].contains('(')) {
            edits.push((range.clone(), styles.resolved(&svg[range], node, 0)?));
        }
    }
    // An entity's text lies elsewhere in the file, and may be used twice.
    edits.sort_by_key(|(range, _)| range.start);
    let (mut modern, mut end) = (String::new(), 0);
    for (range, text) in edits {
        if range.start >= end {
            modern.extend([&svg[end..range.start], &text]);
            end = range.end;
        }
    }
    Ok(modern + &svg[end..])
}

/// Within a `switch` it has a fallback.
fn html_words<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let is_alone = node.has_tag_name("foreignObject") && !node.parent()?.has_tag_name("switch");
    let shown = |node: &Node| is_alone && node.is_text() && !node.ancestors().any(|outer| outer.has_tag_name("style"));
    is_alone.then(|| {
        node.descendants().filter(shown).filter_map(|text| text.text()).map(str::trim).find(|text| !text.is_empty())
    })?
}

/// Each variable in a style sheet: its rule's selector, its name and its value. Those in `@media` and the like are left out.
fn variables(sheet: &str) -> Vec<[&str; 3]> {
    let (mut found, mut depth, mut selector) = (Vec::new(), 0u32, "");
    for part in sheet.split_inclusive(['{', '}']) {
        match part.strip_suffix('}') {
            Some(block) if depth == 1 => found.extend(declarations(block).map(|(name, value)| [selector, name, value])),
            Some(_) => {}
            None => selector = part.trim_end_matches('{'),
        }
        depth = if part.ends_with('}') { depth.saturating_sub(1) } else { depth + 1 };
    }
    found
}

fn declarations(block: &str) -> impl Iterator<Item = (&str, &str)> {
    let pairs = block.split(';').filter_map(|declaration| declaration.rsplit("*/").next()?.split_once(':'));
    pairs.map(|(name, value)| (name.trim(), value.trim())).filter(|(name, _)| name.starts_with("--"))
}

struct Styles<'a> {
    variables: Vec<[&'a str; 3]>,
    calls: u32,
}

impl Styles<'_> {
    fn resolved(&mut self, mut text: &str, node: Node, depth: u32) -> Result<String, String> {
        let mut plain = String::new();
        while let Some((start, function, inside)) = next_call(text) {
            let call = &text[start..][..function.len() + inside.len() + 1];
            self.calls += u32::from(depth > 0);
            if depth > MAX_DEPTH || self.calls > MAX_CALLS {
                return Err(format!("`{}` never comes to a colour: its variables name each other", shorten(call)));
            }
            let value = match (function, inside.split_once(',').unwrap_or((inside, "currentColor"))) {
                ("var(", (name, fallback)) => {
                    let value = self.variable(name.trim(), node).unwrap_or(fallback.trim().into());
                    self.resolved(&value, node, depth + 1)?
                }
                _ => {
                    let inside = self.resolved(inside, node, depth + 1)?;
                    match Color::from_html(format!("{function}{inside})")) {
                        Ok(colour) => colour.clamp().to_css_hex().to_string(),
                        Err(_) if function == "light-dark(" => inside.split(',').next().unwrap_or_default().into(),
                        Err(_) if MORE_FUNCTIONS.contains(&function) => format!("{function}{inside})"),
                        Err(_) => {
                            return Err(format!("the colour `{}` cannot be drawn; write it as #rrggbb", shorten(call)));
                        }
                    }
                }
            };
            plain.extend([&text[..start], &value]);
            text = &text[start + call.len()..];
        }
        Ok(plain + text)
    }

    /// From the nearest element that has it by its style, its class or its id, or else from any rule.
    fn variable(&self, name: &str, node: Node) -> Option<String> {
        let rules = || self.variables.iter().rev().filter(|[_, known, _]| *known == name);
        let own = |element: Node| {
            let inline =
                declarations(element.attribute("style").unwrap_or_default()).filter(|(known, _)| *known == name).last();
            let names =
                || ["class", "id"].into_iter().filter_map(|key| element.attribute(key)).flat_map(str::split_whitespace);
            let selects = |selector: &str| {
                selector.split(['.', '#', ',', ' ']).skip(1).any(|word| names().any(|name| name == word.trim()))
            };
            inline
                .map(|(_, value)| value)
                .or_else(|| Some(rules().find(|[selector, ..]| selects(selector))?[2]))
                .map(String::from)
        };
        let general = || rules().find(|[selector, ..]| !selector.contains(['.', '#', '['])).or(rules().next_back());
        node.ancestors()
            .find_map(own)
            .or_else(|| Some(general()?[2].into()))
            .map(|value| value.replace(['<', '&', '"', '\''], ""))
    }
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
