//! Images, SVGs, text and clips.

#[cfg_attr(not(feature = "files"), path = "no_formats.rs")]
mod formats;
mod ground;
mod ink;
mod lines;
mod pairing;
mod raster;
mod trimmed;

pub use formats::font_families;
pub(super) use raster::{pixels, red_channel};
pub(super) use trimmed::Picture;
