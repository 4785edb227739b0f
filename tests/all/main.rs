//! All integration tests, in one binary so that they link once.
//!
//! Tests that need more than a GPU are marked `ignore` with what they need. `scripts/test` installs
//! that and runs them too.

mod classic;
mod commands;
mod controller;
mod desktop;
mod dials;
mod docs;
mod embedding;
mod export;
mod faults;
mod flows;
mod fuel;
mod house;
mod links;
mod look;
mod loops;
mod memory;
mod output;
mod palettes;
mod presets;
mod sheets;
mod smooth;
mod support;
mod window;
