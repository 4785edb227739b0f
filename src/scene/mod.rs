//! What burns and how: settings, presets, flows, palettes, fuel and cooling maps. No GPU is needed.

mod catalogue;
pub(crate) mod cooling;
mod file;
mod flow;
pub(crate) mod fuel;
mod loader;
pub(crate) mod noise;
mod palette;
#[cfg_attr(not(feature = "files"), path = "picture/absent.rs")]
mod picture;
pub(crate) mod plane;
mod preset;
mod setting;
mod settings;
pub(crate) mod shaders;
mod size;
pub(crate) mod wgsl;

use std::path::PathBuf;
use std::sync::Arc;

pub use catalogue::Catalogue;
pub(crate) use flow::MAX_PARAMETERS;
pub use flow::{Flow, Parameter};
pub use loader::Loader;
pub use palette::Palette;
pub use preset::Preset;
pub use setting::{Kind, Setting, Value};
pub(crate) use settings::MAX_SPARKS;
pub use settings::{Cooling, Face, FuelFrom, Neighbours, Rule, SETTINGS, Settings};
pub(crate) use size::Area;
pub use size::Size;

use crate::{Error, Result};

/// A preset with every default filled in and every file loaded, ready to burn. Cheap to clone.
#[derive(Clone)]
pub struct Scene {
    pub(crate) settings: Settings,
    pub(crate) flow: Arc<Flow>,
    pub(crate) parameters: Vec<f32>,
    pub(crate) palette: Palette,
    pub(crate) fuel: fuel::Fuel,
    pub(crate) cooling: Arc<cooling::CoolingMap>,
    pub(crate) turbulence: Arc<noise::Turbulence>,
    pub(crate) shaders: Arc<shaders::Shaders>,
    pub(crate) shows_face: bool,
    files: Vec<PathBuf>,
}

impl Scene {
    /// Loads everything that `preset` names. To load again and again, keep a [`Loader`].
    pub fn load(preset: &Preset) -> Result<Self> {
        Loader::default().load(preset)
    }

    /// The value of every setting.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Every file that the scene was read from, or would have been had it existed.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Each of the flow's parameters with its value.
    pub fn parameters(&self) -> impl Iterator<Item = (&Parameter, f32)> {
        self.flow.parameters().iter().zip(self.parameters.iter().copied())
    }

    /// The colours.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// A preset that states every setting, and so gives this scene whatever the defaults become.
    pub fn to_preset(&self) -> Preset {
        Preset::stating(&self.settings, self.parameters())
    }

    /// The same fire drawn as bare heat: grey from 0 to 255, with no glow, sparks or face.
    pub fn showing_heat(mut self) -> Self {
        self.palette = Palette::grey();
        self.settings.palette_stepped = true;
        self.shows_face = false;
        self
    }

    /// The same fire without its fine grain, which a format of few colours would only coarsen.
    pub fn without_dither(mut self) -> Self {
        self.settings.dither = false;
        self
    }

    /// The same fire with no buoyancy and no pinch. Its heat has no say in where heat goes, so it
    /// forgets its past as soon as that has cooled, whatever the flow.
    pub fn without_feedback(mut self) -> Self {
        (self.settings.buoyancy, self.settings.pinch) = (0.0, 0.0);
        self
    }

    /// Fails if none of the fuel would lie in a picture of this size.
    pub fn check_fuel(&self, size: Size) -> Result<()> {
        let settings = &self.settings;
        // A shape in its usual place is only ever clipped, as the tutorial's line is on a tiny grid.
        let is_in_place = !self.fuel.is_picture() && (settings.fuel_x, settings.fuel_y) == (0.0, 0.0);
        if is_in_place || self.fuel.is_none() || !self.fuel.mask(settings, settings.cells(size)).is_empty() {
            return Ok(());
        }
        let name = if settings.text.is_empty() { &settings.fuel } else { &settings.text };
        let cause = format!(
            "at fuel-x {}, fuel-y {} and fuel-size {}, none of it lies in a {size} picture",
            settings.fuel_x, settings.fuel_y, settings.fuel_size
        );
        Err(Error::value("fuel", name, cause))
    }
}
