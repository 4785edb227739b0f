//! SVGs, fonts and clips.

mod animation;
mod cascade;
mod css_values;
mod fonts;
mod links;
mod moving;
mod runs;
mod sequence;
mod styles;
mod text;
mod vector;

pub use fonts::font_families;
pub(super) use moving::open as open_clip;
pub(super) use text::typeset;
pub(super) use vector::Vector;
