//! What burns and how: settings, presets, users' shaders, palettes, fuel and cooling maps. No GPU
//! is needed, and no disk.

mod assembled;
mod catalogue;
mod choices;
mod cooling;
mod darkness;
mod declare;
mod draft;
mod engine_shaders;
mod files;
mod flow;
mod fuel;
mod kind;
mod loader;
mod noise;
mod palette;
mod parameter;
#[cfg_attr(not(feature = "files"), path = "picture/absent.rs")]
mod picture;
mod plane;
mod preset;
mod settings;
mod shape;
mod size;
mod user_shader;
mod wgsl;

pub use assembled::Scene;
pub use catalogue::Catalogue;
pub use choices::{Cooling, Face, FuelFrom, Neighbours, Rule};
pub use draft::Draft;
pub(crate) use files::extension;
pub use flow::Flow;
pub use kind::{Kind, Value};
pub use loader::Loader;
pub(crate) use noise::{TILE, four_draws};
pub use palette::Palette;
pub(crate) use parameter::MAX_PARAMETERS;
pub use parameter::Parameter;
pub use preset::Preset;
pub(crate) use settings::MAX_SPARKS;
pub use settings::{Cost, Dial, SETTINGS, Setting, Settings};
pub(crate) use size::Area;
pub use size::Size;
pub(crate) use wgsl::Source;
