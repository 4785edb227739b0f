//! Presets: the settings that someone chose, their TOML form, and what their keys turn out to mean.

mod chosen;
mod meaning;
mod pending;
mod stored;

pub use chosen::Preset;
