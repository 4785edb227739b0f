//! Images, SVGs and text.

mod fonts;
mod ink;
mod links;
mod raster;
mod text;
mod trimmed;
mod vector;

pub(super) use raster::{pixels, red_channel};
pub(super) use trimmed::Picture;
