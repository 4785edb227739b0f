//! Images, SVGs, text and clips.

mod animation;
mod fonts;
mod ink;
mod links;
mod moving;
mod pairing;
mod raster;
mod sequence;
mod text;
mod trimmed;
mod vector;

pub(super) use raster::{pixels, red_channel};
pub(super) use trimmed::Picture;
