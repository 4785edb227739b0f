//! Writes an SVG out again without the CSS that usvg does not know. Each element gets its whole style,
//! with variables and the newer colours worked out.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, NS_XML_URI, Node, ParsingOptions};

use super::cascade::{self, Declaration, Sheet};
use super::css_values::{is_modern, resolved};
use crate::error::shorten;
use crate::scene::picture::raster::MAX_BYTES;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
/// Elements within elements, and all the elements and calls.
const MAX_NESTING: u32 = 256;
const MAX_WORK: u32 = 4_000_000;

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
    if !(is_modern(svg) || svg.contains(":root")) {
        return Ok(svg.into());
    }
    let is_sheet = |node: &Node| node.is_text() && node.parent().is_some_and(|parent| parent.has_tag_name("style"));
    let sheet =
        cascade::plain(&document.descendants().filter(is_sheet).filter_map(|node| node.text()).collect::<String>());
    let ids = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut writer =
        Writer { sheet: Sheet::new(&sheet), ids, variables: Vec::new(), out: String::new(), work: MAX_WORK };
    writer.write(document.root_element(), None, 0)?;
    Ok(writer.out)
}

/// Within a `switch` it has a fallback.
fn html_words<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let is_alone = node.has_tag_name("foreignObject") && !node.parent()?.has_tag_name("switch");
    let shown = |node: &Node| is_alone && node.is_text() && !node.ancestors().any(|outer| outer.has_tag_name("style"));
    is_alone.then(|| {
        node.descendants().filter(shown).filter_map(|text| text.text()).map(str::trim).find(|text| !text.is_empty())
    })?
}

struct Writer<'a, 'input> {
    sheet: Sheet<'a>,
    ids: HashMap<&'a str, Node<'a, 'input>>,
    variables: Vec<Declaration<'a>>,
    out: String,
    work: u32,
}

impl<'a, 'input> Writer<'a, 'input> {
    fn write(&mut self, node: Node<'a, 'input>, new_id: Option<&str>, depth: u32) -> Result<(), String> {
        let is_within = |_: &u32| depth <= MAX_NESTING && self.out.len() as u64 <= MAX_BYTES;
        self.work = self
            .work
            .checked_sub(1)
            .filter(is_within)
            .ok_or("its elements are too many or too deep, or use each other")?;
        let name = node.tag_name().name();
        if !node.is_element() || name == "style" || node.tag_name().namespace().is_some_and(|space| space != SVG) {
            self.out += &escaped(node.text().filter(|_| node.is_text()).unwrap_or_default());
            return Ok(());
        }
        let (own, style): (Vec<_>, Vec<_>) =
            self.sheet.declarations(node).into_iter().partition(|(name, _)| name.starts_with("--"));
        let inherited = self.variables.len();
        self.variables.extend(own);

        // What a `use` shows takes its variables from there, and so needs a copy of its own.
        let link = node.attribute("href").or(node.attribute((XLINK, "href")));
        let shown = link
            .and_then(|link| self.ids.get(link.strip_prefix('#')?))
            .filter(|_| name == "use" && !self.variables.is_empty());
        let (shown, copy) = (shown.copied(), format!("lieska-copy-{}", self.work));
        if let Some(shown) = shown {
            self.out += "<defs>";
            self.write(shown, Some(&copy), depth + 1)?;
            self.out += "</defs>";
        }
        let style: String = style.iter().map(|(name, value)| format!("{name}:{value};")).collect();
        let is_plain = |name: &str, space: Option<&str>| space.is_none() && !["href", "id", "style"].contains(&name);
        let plain =
            node.attributes().filter(|one| is_plain(one.name(), one.namespace())).map(|one| (one.name(), one.value()));
        let mut attributes = Vec::new();
        for (name, value) in plain.chain([("style", &*style)]) {
            attributes.push((name, Some(resolved(value, &self.variables, 0, &mut self.work)?)));
        }
        attributes.extend([
            ("xmlns", (depth == 0).then(|| SVG.into())),
            ("xml:space", node.attribute((NS_XML_URI, "space")).map(String::from)),
            ("id", new_id.or(node.attribute("id")).map(String::from)),
            ("href", shown.map(|_| format!("#{copy}")).or(link.map(String::from))),
        ]);
        self.out.extend(["<", name]);
        self.out.extend(
            attributes.iter().filter_map(|(name, value)| Some(format!(" {name}=\"{}\"", escaped(value.as_ref()?)))),
        );
        self.out += ">";
        node.children().try_for_each(|child| self.write(child, None, depth + 1))?;
        self.out.extend(["</", name, ">"]);
        self.variables.truncate(inherited);
        Ok(())
    }
}

/// Keeps text from being read as markup.
pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
