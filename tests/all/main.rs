//! All integration tests, in one binary so that they link once.
//!
//! Tests that need more than a GPU are marked `ignore` with what they need. `scripts/test` installs
//! that and runs them too.

mod acts;
mod blends;
mod classic;
mod clips;
mod commands;
mod controller;
mod desktop;
mod devices;
mod dials;
mod docs;
mod embedding;
mod export;
mod faces;
mod faults;
mod flows;
mod folds;
mod fuel;
mod house;
mod keyframes;
mod links;
mod live;
mod logos;
mod look;
mod loops;
mod memory;
mod mistakes;
mod output;
mod palettes;
mod panel;
mod place;
mod presets;
mod remote;
mod roles;
mod sheets;
mod skipping;
mod smooth;
mod songs;
mod sound;
mod stage;
mod support;
mod window;
mod words;
