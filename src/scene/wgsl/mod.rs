//! Compiles WGSL, and explains its mistakes in the author's own file and in WGSL's own words.

mod excerpt;
mod habits;
pub(super) mod ir;
mod mistakes;
mod source;
mod tokens;
mod unplaced;

pub(crate) use source::Source;
pub(super) use tokens::{Token, extent, tokens};
