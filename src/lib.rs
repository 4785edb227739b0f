//! The demoscene palette fire on the GPU.
//!
//! A [`Preset`] says what burns and how. A [`Scene`] is a preset with its files loaded. A [`Fire`]
//! burns a scene on your device and draws it in your render pass. Without a renderer of your own,
//! [`Gpu`] and [`Offscreen`] give you pixels:
//!
//! ```
//! use lieska::{Gpu, Offscreen, Preset, Scene, Size, STEP};
//!
//! let mut preset = Preset::open("campfire")?;
//! preset.set("palette", "black,navy,cyan,white")?;
//!
//! let gpu = Gpu::headless(None)?;
//! let mut screen = Offscreen::new(&gpu, Scene::load(&preset)?, Size::new(320, 180), false)?;
//! screen.advance(STEP * 120)?;
//! let rgba: Vec<u8> = screen.picture()?;
//! assert_eq!(rgba.len(), 320 * 180 * 4);
//! # Ok::<(), lieska::Error>(())
//! ```

pub mod controller;
mod error;
#[cfg(feature = "export")]
pub mod export;
mod fire;
mod host;
mod scene;

pub use error::{Error, Result};
pub use fire::{Fire, MAX_ADVANCE, Program, STEP, Target};
#[doc(hidden)]
pub use fire::{clearing_pass, texture_descriptor};
pub use host::{Camera, Gpu, Offscreen, PendingPicture};
pub use scene::{
    Act, Analyser, Band, Catalogue, Clip, Cooling, Cost, Dial, Draft, Driver, Easing, Face, Flow, Frames, Front,
    FuelFit, FuelFrame, FuelFrom, Keyframe, Kind, Lettering, Loader, Neighbours, Numbered, Palette, Parameter, Preset,
    Reaction, Rectangle, Reel, Role, Rule, SETTINGS, Scene, Setting, Settings, Size, Sound, Soundtrack, Still, Stroke,
    TextPlace, Value, font_families,
};
pub use wgpu;

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingPage;
