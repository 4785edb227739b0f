//! Palettes: any number of colours, from any source, spread over 256 entries.

mod blackbody;
mod entries;
mod exchange;
mod formats;
mod padding;
mod ramp;
mod stops;
mod swatches;

pub(super) use entries::Colours;
pub use entries::Palette;
