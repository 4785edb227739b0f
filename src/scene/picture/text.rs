//! Sets text as an SVG, which brings shaping, right-to-left scripts and font fallback with it.

use std::path::Path;
use std::sync::Arc;

use resvg::usvg::fontdb::{Database, FaceInfo, Source, Style};
use resvg::usvg::{self, FontdbResolver, Node, Tree};

use super::fonts::{BUILT_IN_FAMILY, fonts};
use super::raster::MAX_BYTES;
use super::vector::Vector;
use crate::scene::files::Files;
use crate::{Error, Result};

/// In units of the font size, which is 100.
const LINE_HEIGHT: usize = 120;

/// Centres each line. `\n`, typed as two characters, breaks a line too.
pub(super) fn typeset(files: &Files, text: &str, font: &str) -> Result<Vector> {
    let refuse = |cause: String| Error::value("text", text, cause);
    let lines = text.replace("\\n", "\n");
    // Scanning the system's fonts is slow, so it waits until the text or the font needs them.
    let mut tree = lay_out(files, &lines, font, false);
    if !tree.as_ref().is_ok_and(|tree| missing_glyph(tree).is_none()) {
        tree = lay_out(files, &lines, font, !files.is_memory_only);
    }
    let tree = tree?;
    if let Some(missing) = missing_glyph(&tree) {
        return Err(refuse(format!("no installed font has `{missing}`; give one that does with --font")));
    }
    let ink = texts(&tree).filter_map(|text| text.flattened().abs_bounding_box()).filter(|ink| ink.width() > 0.0);
    let bounds =
        ink.reduce(|a, b| a.join(&b).unwrap_or(a)).ok_or_else(|| refuse("it has no visible characters".into()))?;
    Ok(Vector { tree, bounds, linked_files: Vec::new() })
}

fn lay_out(files: &Files, text: &str, font: &str, with_system: bool) -> Result<Tree> {
    let mut fonts = fonts(with_system);
    let face = choose(files, &mut fonts, font)?;
    let (weight, italic) = (face.weight.0, if face.style == Style::Normal { "normal" } else { "italic" });
    // The chosen face gets a family of its own, so that no name has to be quoted or can be shared.
    let families = face.families.iter().map(|&(_, language)| ("chosen".into(), language)).collect();
    fonts.push_face_info(FaceInfo { families, ..face });

    let line = |(row, line): (usize, &str)| format!(r#"<text y="{}">{}</text>"#, row * LINE_HEIGHT, escape(line));
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1" font-family="chosen" font-size="100"
            font-weight="{}" font-style="{italic}" text-anchor="middle" fill="white" xml:space="preserve">{}</svg>"#,
        (weight + 50) / 100 * 100,
        text.lines().map(str::trim).enumerate().map(line).collect::<String>()
    );
    let fonts = FontdbResolver::new(|| fonts);
    let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
    Tree::from_str(&svg, &usvg::Options::default(), &resolvers).map_err(|cause| Error::value("text", text, cause))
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
