//! The fonts that text and SVGs are set in, and how one is found.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use resvg::usvg::fontdb::{Database, FaceInfo, Family, ID, Query, Source, Style};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider, Tag};

use crate::scene::files::Files;
use crate::scene::picture::raster::MAX_BYTES;
use crate::{Error, Result};

const SANS: &str = "DejaVu Sans";
const SERIF: &str = "DejaVu Serif";
const MONO: &str = "DejaVu Sans Mono";
/// Thick letters hold more fuel.
const BOLD: u16 = 700;
/// The words that can end a font's name, each before any that it ends with.
const WEIGHTS: [(&str, u16); 14] = [
    ("extralight", 200),
    ("ultralight", 200),
    ("extrabold", 800),
    ("ultrabold", 800),
    ("semibold", 600),
    ("demibold", 600),
    ("hairline", 100),
    ("thin", 100),
    ("light", 300),
    ("regular", 400),
    ("medium", 500),
    ("bold", 700),
    ("black", 900),
    ("heavy", 900),
];

/// What text is to be set in.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub face: ID,
    pub weight: u16,
    pub is_italic: bool,
}

/// The built-in fonts, which also stand in for any that an SVG names and the system lacks.
pub(super) fn fonts(with_system: bool) -> Database {
    use dejavu::{sans, sans_mono, serif};
    let mut fonts = Database::new();
    for font in
        [sans::bold(), sans::regular(), serif::bold(), serif::regular(), sans_mono::bold(), sans_mono::regular()]
    {
        fonts.load_font_source(Source::Binary(Arc::new(font)));
    }
    if with_system {
        fonts.load_system_fonts();
    }
    // The system may name fonts for these that it does not have.
    let is_missing = |family: Family| fonts.query(&Query { families: &[family], ..Query::default() }).is_none();
    let [serif, sans, mono] = [Family::Serif, Family::SansSerif, Family::Monospace].map(is_missing);
    serif.then(|| fonts.set_serif_family(SERIF));
    sans.then(|| fonts.set_sans_serif_family(SANS));
    mono.then(|| fonts.set_monospace_family(MONO));
    fonts
}

/// The families that `font` can name, in order. It takes a moment to find them.
pub fn font_families() -> Vec<String> {
    let fonts = fonts(true);
    let names: BTreeSet<&String> = fonts.faces().filter_map(|face| Some(&face.families.first()?.0)).collect();
    names.into_iter().filter(|name| !name.starts_with('.')).cloned().collect()
}

/// The face of a file or a family that is nearest to the weight: the one given, or in the name, or else bold.
pub(super) fn choose(files: &Files, fonts: &mut Database, font: &str, weight: Option<u16>) -> Result<Choice> {
    let (mut named_weight, mut is_italic) = (None, false);
    let faces: Vec<ID> = match files.named(font, None, Path::new("")) {
        Some(path) => fonts.load_font_source(Source::Binary(Arc::new(unpacked(files, path)?))).to_vec(),
        None => {
            let wanted = plain(match plain(font).as_str() {
                "" | "sansserif" | "sans" => SANS,
                "serif" => SERIF,
                "monospace" | "mono" => MONO,
                _ => font,
            });
            let having = |test: &dyn Fn(&str) -> bool| {
                let is_wanted = |face: &&FaceInfo| face.families.iter().any(|(family, _)| test(&plain(family)));
                Vec::from_iter(fonts.faces().filter(is_wanted).map(|face| face.id))
            };
            let (family, stated, slants) = without_style(&wanted);
            let whole = having(&|name| name == wanted);
            // "Arial Black" is a family, and in "Public Sans Black" the last word is a weight.
            (named_weight, is_italic) = if whole.is_empty() { (stated, slants) } else { (None, false) };
            let own = Vec::from_iter(
                fonts.faces().filter(|face| plain(&face.post_script_name) == wanted).map(|face| face.id),
            );
            let found = [whole, own, having(&|name| without_style(name).0 == family)]
                .into_iter()
                .find(|faces| !faces.is_empty());
            let families = || fonts.faces().flat_map(|face| &face.families).map(|(name, _)| name.as_str());
            found.ok_or_else(|| Error::unknown("font", font, families()))?
        }
    };
    let weight = weight.or(named_weight).unwrap_or(BOLD);
    let face =
        faces.into_iter().filter_map(|id| fonts.face(id)).min_by_key(|face| unlikeness(fonts, face, weight, is_italic));
    let face =
        face.ok_or_else(|| Error::file(Path::new(font), "it is not a TrueType, OpenType, WOFF or WOFF2 font"))?;
    Ok(Choice { face: face.id, weight, is_italic: is_italic || face.style != Style::Normal })
}

/// The least suits best. A variable font has any weight on its axis.
pub(super) fn unlikeness(fonts: &Database, face: &FaceInfo, weight: u16, is_italic: bool) -> (bool, u16, u16) {
    let axis = read(fonts, face.id, |font| {
        font.axes().get_by_tag(Tag::new(b"wght")).map(|axis| [axis.min_value(), axis.max_value()])
    });
    let nearest = axis.flatten().map_or(face.weight.0, |[thin, black]| f32::from(weight).max(thin).min(black) as u16);
    ((face.style != Style::Normal) != is_italic, face.stretch.to_number().abs_diff(5), nearest.abs_diff(weight))
}

pub(super) fn read<T>(fonts: &Database, face: ID, look: impl FnOnce(FontRef) -> T) -> Option<T> {
    fonts.with_face_data(face, |bytes, index| FontRef::from_index(bytes, index).ok().map(look))?
}

/// The width of these characters at a font size of 100, with no shaping.
pub(super) fn advance(fonts: &Database, face: ID, text: &str) -> f32 {
    let width = |font: FontRef| {
        let metrics = font.glyph_metrics(Size::new(100.0), LocationRef::default());
        text.chars().filter_map(|c| metrics.advance_width(font.charmap().map(c)?)).sum()
    };
    read(fonts, face, width).unwrap_or(0.0)
}

fn unpacked(files: &Files, path: &Path) -> Result<Vec<u8>> {
    let bytes = files.read(path, MAX_BYTES)?;
    let unpacked = match bytes.first_chunk() {
        Some(b"wOFF") => wuff::decompress_woff1(&bytes),
        Some(b"wOF2") => wuff::decompress_woff2(&bytes),
        _ => return Ok(bytes),
    };
    unpacked.map_err(|_| Error::file(path, "it is a WOFF font that is damaged or cut short"))
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_'], "")
}

/// A plain name's family, its weight and whether it slants.
fn without_style(name: &str) -> (&str, Option<u16>, bool) {
    let upright = ["italic", "oblique"].iter().find_map(|slant| name.strip_suffix(slant));
    let rest = upright.unwrap_or(name);
    let weighed = WEIGHTS.iter().find_map(|&(word, weight)| Some((rest.strip_suffix(word)?, weight)));
    (weighed.map_or(rest, |(family, _)| family), weighed.map(|(_, weight)| weight), upright.is_some())
}
