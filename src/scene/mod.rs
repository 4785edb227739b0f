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
        if is_in_place { Ok(()) } else { self.missing_fuel(size).map_or(Ok(()), Err) }
    }

    /// The likeliest reason why a picture of this size shows no flames.
    pub fn why_dark(&self, size: Size) -> String {
        let s = &self.settings;
        let (_, levels) = self.cooling.levels(s, s.cells(size));
        let cooling = levels.iter().map(|&level| f32::from(level)).sum::<f32>() / levels.len() as f32;
        let colours = self.palette.premultiplied(false, false);
        match self.missing_fuel(size) {
            Some(missing) => missing.to_string(),
            None if self.fuel.is_none() => "fuel is `none`".into(),
            None if colours.iter().all(|colour| *colour == colours[0]) => format!("`{}` has one colour", s.palette),
            None if s.rule == Rule::Classic && !s.cooling_map.is_empty() && cooling > 5.0 => format!(
                "{} takes {cooling:.0} levels of heat a step, where the classic rule wants 0 to 5; \
                 darken it, or lower cooling-strength",
                s.cooling_map
            ),
            None if s.rule == Rule::Smooth && s.margin > 0.0 => {
                format!("the fuel lies within the margin of {}, where flames are put out", s.margin)
            }
            None => format!(
                "fuel-strength {} is too weak for cooling-strength {} and this palette, or {size} is too small",
                s.fuel_strength, s.cooling_strength
            ),
        }
    }

    fn missing_fuel(&self, size: Size) -> Option<Error> {
        let s = &self.settings;
        let (x, y, scale) = (s.fuel_x, s.fuel_y, s.fuel_size);
        let cause = format!("at fuel-x {x}, fuel-y {y} and fuel-size {scale}, none of it lies in a {size} picture");
        let is_missing = !self.fuel.is_none() && self.fuel.mask(s, s.cells(size)).is_empty();
        is_missing.then(|| Error::value("fuel", if s.text.is_empty() { &s.fuel } else { &s.text }, cause))
    }
}
