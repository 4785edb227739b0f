//! The fonts that text and SVGs are set in.

use std::sync::Arc;

use resvg::usvg::fontdb::{Database, Family, Query, Source};

pub(super) const BUILT_IN_FAMILY: &str = "DejaVu Sans";

/// The built-in font, which also stands in for any font that an SVG names and the system lacks.
pub(super) fn fonts(with_system: bool) -> Database {
    let mut fonts = Database::new();
    fonts.load_font_source(Source::Binary(Arc::new(dejavu::sans::bold())));
    if with_system {
        fonts.load_system_fonts();
    }
    // Serif is the last resort, and the system may name one that it does not have.
    if fonts.query(&Query { families: &[Family::Serif], ..Query::default() }).is_none() {
        fonts.set_serif_family(BUILT_IN_FAMILY);
    }
    fonts
}
