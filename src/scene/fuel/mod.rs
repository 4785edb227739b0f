//! Fuel: a shape, an image or text, placed in the picture and turned into a mask.

mod outline;
mod patch;
mod placed;
mod trail;

pub(super) use patch::Patch;
pub(super) use placed::Fuel;
pub(super) use trail::Footprint;
