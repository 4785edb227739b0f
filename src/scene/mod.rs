//! What burns and how: settings, presets, users' shaders, palettes, fuel and cooling maps. No GPU
//! is needed, and no disk.

mod assembled;
mod cast;
mod catalogue;
mod choices;
mod cooling;
mod darkness;
mod declare;
mod defaults;
mod draft;
mod engine_shaders;
mod files;
mod fuel;
mod keyframes;
mod kind;
mod loader;
mod noise;
mod palette;
mod parameter;
#[cfg_attr(not(feature = "files"), path = "picture/absent.rs")]
mod picture;
mod plane;
mod playing;
mod preset;
mod role;
mod script;
mod settings;
mod shape;
mod size;
mod user_shader;
mod wgsl;

pub use assembled::Scene;
pub use cast::Flow;
pub use catalogue::Catalogue;
pub use choices::{Cooling, Face, Front, FuelFrom, Neighbours, Rule};
pub use draft::Draft;
pub(crate) use files::extension;
pub use kind::{Kind, Value};
pub use loader::Loader;
pub(crate) use noise::{TILE, four_draws};
pub use palette::Palette;
pub(crate) use parameter::MAX_PARAMETERS;
pub use parameter::Parameter;
pub(crate) use playing::Cue;
pub use preset::Preset;
pub use role::Role;
pub use script::Act;
pub(crate) use script::Progress;
pub(crate) use settings::MAX_SPARKS;
pub use settings::{Cost, Dial, SETTINGS, Setting, Settings};
pub(crate) use size::Area;
pub use size::Size;
pub(crate) use wgsl::Source;
