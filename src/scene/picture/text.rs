//! Sets text as an SVG, which brings shaping, right-to-left scripts and font fallback with it.

use std::path::Path;
use std::sync::Arc;

use colorgrad::Color;
use resvg::usvg::fontdb::{Database, FaceInfo, Source, Style};
use resvg::usvg::{self, FontdbResolver, Node, Tree};
use textwrap::core::display_width;
use textwrap::{Options, WrapAlgorithm};

use super::fonts::{BUILT_IN_FAMILY, fonts};
use super::raster::MAX_BYTES;
use super::vector::Vector;
use crate::scene::files::Files;
use crate::scene::recipe::Lettering;
use crate::{Error, Result};

/// In units of the font size, which is 100.
const LINE_HEIGHT: usize = 120;

/// Lines up to this many letters long, for each unit of the room's aspect, are left whole.
const SHORT_LINE: f32 = 8.5;
/// A line's height over a letter's width.
const LETTER_SHAPE: f32 = 1.85;

/// `\n`, typed as two characters, breaks a line too. Long lines break into even ones that suit the room.
pub(super) fn lines_of(lettering: &Lettering) -> Vec<String> {
    let text = lettering.text.replace("\\n", "\n");
    let filling = (display_width(&text) as f32 * LETTER_SHAPE * lettering.room).sqrt();
    let widest = if lettering.wraps { filling.max(SHORT_LINE * lettering.room).ceil() as usize } else { usize::MAX };
    let broken = |line: &str| {
        let options = |width: usize| Options::new(width).break_words(false).wrap_algorithm(WrapAlgorithm::FirstFit);
        let at = |width: usize| textwrap::wrap(line, options(width));
        let widths = Vec::from_iter(1..=widest.min(display_width(line)).max(1));
        let count = at(widths.len()).len();
        let narrowest = 1 + widths.partition_point(|&width| at(width).len() > count);
        if count > 1 { at(narrowest).into_iter().map(String::from).collect() } else { vec![line.into()] }
    };
    text.lines().map(str::trim).flat_map(broken).collect()
}

/// Centres each line.
pub(super) fn typeset(files: &Files, lettering: &Lettering, lines: &[String]) -> Result<Vector> {
    let text = &lettering.text;
    let refuse = |cause: String| Error::value("text", text, cause);
    // Scanning the system's fonts is slow, so it waits until the text or the font needs them.
    let mut tree = lay_out(files, lettering, lines, false);
    if !tree.as_ref().is_ok_and(|tree| missing_glyph(tree).is_none()) {
        tree = lay_out(files, lettering, lines, !files.is_memory_only);
    }
    let tree = tree?;
    if let Some(missing) = missing_glyph(&tree) {
        return Err(refuse(format!("no installed font has `{missing}`; give one that does with --font")));
    }
    let ink = texts(&tree).filter_map(|text| text.flattened().abs_bounding_box()).filter(|ink| ink.width() > 0.0);
    let bounds =
        ink.reduce(|a, b| a.join(&b).unwrap_or(a)).ok_or_else(|| refuse("it has no visible characters".into()))?;
    let bounds = bounds.outset(outline_width(lettering), outline_width(lettering)).unwrap_or(bounds);
    Ok(Vector { tree, bounds, canvas: None })
}

fn outline_width(lettering: &Lettering) -> f32 {
    if lettering.outline.is_empty() { 0.0 } else { 100.0 * lettering.outline_width }
}

fn lay_out(files: &Files, lettering: &Lettering, lines: &[String], with_system: bool) -> Result<Tree> {
    let mut fonts = fonts(with_system);
    let face = choose(files, &mut fonts, &lettering.font)?;
    let (weight, italic) = (face.weight.0, if face.style == Style::Normal { "normal" } else { "italic" });
    // The chosen face gets a family of its own, so that no name has to be quoted or can be shared.
    let families = face.families.iter().map(|&(_, language)| ("chosen".into(), language)).collect();
    fonts.push_face_info(FaceInfo { families, ..face });

    let line = |(row, line): (usize, &String)| format!(r#"<text y="{}">{}</text>"#, row * LINE_HEIGHT, escape(line));
    let hex = |colour: &str| Color::from_html(colour).map_or("white".into(), |colour| colour.to_css_hex().to_string());
    let (fill, stroke) = (hex(&lettering.colour), hex(&lettering.outline));
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1" font-family="chosen" font-size="100"
            font-weight="{}" font-style="{italic}" text-anchor="middle" fill="{fill}"
            stroke="{stroke}" stroke-width="{}" stroke-linejoin="round" paint-order="stroke" xml:space="preserve">{}</svg>"#,
        (weight + 50) / 100 * 100,
        2.0 * outline_width(lettering),
        lines.iter().enumerate().map(line).collect::<String>()
    );
    let fonts = FontdbResolver::new(|| fonts);
    let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
    Tree::from_str(&svg, &usvg::Options::default(), &resolvers)
        .map_err(|cause| Error::value("text", &lettering.text, cause))
}

/// A font file's first face, or the face of a family that is nearest to upright bold.
fn choose(files: &Files, fonts: &mut Database, font: &str) -> Result<FaceInfo> {
    if let Some(path) = files.named(font, None, Path::new("")) {
        let ids = fonts.load_font_source(Source::Binary(Arc::new(files.read(path, MAX_BYTES)?)));
        let face = ids.first().and_then(|&id| fonts.face(id)).cloned();
        return face.ok_or_else(|| Error::file(path, "it is not a TrueType or OpenType font"));
    }
    let plain = |name: &str| name.to_lowercase().replace([' ', '-'], "");
    let wanted = plain(if font.is_empty() { BUILT_IN_FAMILY } else { font });
    let is_wanted = |face: &&FaceInfo| {
        face.families.iter().map(|(name, _)| name).chain([&face.post_script_name]).any(|name| plain(name) == wanted)
    };
    let distance = |face: &&FaceInfo| {
        (face.style != Style::Normal, face.stretch.to_number().abs_diff(5), face.weight.0.abs_diff(700))
    };
    let families = || fonts.faces().flat_map(|face| &face.families).map(|(name, _)| name.as_str());
    fonts
        .faces()
        .filter(is_wanted)
        .min_by_key(distance)
        .cloned()
        .ok_or_else(|| Error::unknown("font", font, families()))
}

fn texts(tree: &Tree) -> impl Iterator<Item = &usvg::Text> {
    tree.root().children().iter().filter_map(|node| if let Node::Text(text) = node { Some(&**text) } else { None })
}

fn missing_glyph(tree: &Tree) -> Option<&str> {
    let mut glyphs = texts(tree).flat_map(usvg::Text::layouted).flat_map(|span| &span.positioned_glyphs);
    glyphs.find(|glyph| glyph.id.0 == 0 && !glyph.text.trim().is_empty()).map(|glyph| glyph.text.as_str())
}

/// Keeps the user's text from being read as markup.
fn escape(line: &str) -> String {
    line.replace(char::is_control, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
