//! Images, SVGs, text and clips.

mod animation;
mod cascade;
mod css_values;
mod fonts;
mod ground;
mod ink;
mod lines;
mod links;
mod moving;
mod pairing;
mod raster;
mod runs;
mod sequence;
mod styles;
mod text;
mod trimmed;
mod vector;

pub use fonts::font_families;
pub(super) use raster::{pixels, red_channel};
pub(super) use trimmed::Picture;
