//! [`Scene`]: everything that a fire needs, in memory.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::cast::Cast;
use super::choices::Face;
use super::clip::Clip;
use super::cooling::CoolingMap;
use super::drive::Driven;
use super::engine_shaders::Shaders;
use super::fit::{Fit, Order};
use super::folds::FoldTile;
use super::fuel::Fuel;
use super::kind::{as_number, normal_key};
use super::noise::Turbulence;
use super::obstacle::Obstacle;
use super::palette::{Colours, Palette};
use super::parameter::Parameter;
use super::preset::Preset;
use super::role::Role;
use super::settings::{Dial, FEWEST_ROWS, SETTINGS, SMOOTH_ROWS, Settings};
use super::size::Size;
use super::sound::Soundtrack;
use crate::{Error, Result};

/// A preset with every default filled in and every file loaded, ready to burn. Cheap to clone.
#[derive(Clone)]
pub struct Scene {
    pub(crate) settings: Settings,
    pub(crate) cast: Arc<Cast>,
    pub(crate) parameters: Vec<f32>,
    pub(crate) driven: Vec<Driven>,
    pub(super) soundtrack: Option<Arc<Soundtrack>>,
    /// `None` shows bare heat.
    pub(super) colours: Option<Arc<Colours>>,
    pub(super) palette: OnceLock<Palette>,
    pub(crate) fuel: Fuel,
    pub(crate) obstacle: Option<Obstacle>,
    pub(crate) cooling: Arc<CoolingMap>,
    pub(crate) turbulence: Arc<Turbulence>,
    pub(crate) shaders: Arc<Shaders>,
    pub(crate) fit: Option<Arc<Fit>>,
    pub(super) files: Vec<PathBuf>,
}

impl Scene {
    /// The value of every setting.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Every file that the scene was read from, or would have been had it existed.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Each parameter of the flow, the fuel and the tint, with its value.
    pub fn parameters(&self) -> impl Iterator<Item = (&Parameter, f32)> {
        self.cast.parameters.iter().zip(self.parameters.iter().copied())
    }

    /// The colours.
    pub fn palette(&self) -> &Palette {
        self.palette.get_or_init(|| self.colours.as_ref().map_or_else(Palette::grey, |c| c.palette(&self.settings)))
    }

    /// The dial of the setting or parameter with this key, if it has one.
    pub fn dial(&self, key: &str) -> Option<Dial> {
        let key = normal_key(key);
        let parameter = self.cast.parameters.iter().position(|parameter| parameter.key == key);
        parameter.map(Dial::Parameter).or_else(|| SETTINGS.iter().find(|setting| setting.key() == key)?.dial())
    }

    /// Changes a number, and ends its keyframes or its reaction. Fails, and changes nothing, if it is out of range.
    pub fn set(&mut self, dial: Dial, number: f32) -> Result<()> {
        self.turn(dial, number)?;
        self.driven.retain(|driven| driven.dial != dial);
        Ok(())
    }

    pub(super) fn turn(&mut self, dial: Dial, number: f32) -> Result<()> {
        if let Some(setting) = SETTINGS.iter().find(|setting| setting.dial() == Some(dial)) {
            (setting.put)(&mut self.settings, &setting.kind.dialled(|| setting.key(), number)?);
        } else if let Dial::Parameter(index) = dial {
            let unknown = || Error::value("a dial", format!("{dial:?}"), "the shaders have no such parameter");
            let parameter = self.cast.parameters.get(index).ok_or_else(unknown)?;
            let value = parameter.kind.dialled(|| parameter.key.clone(), number)?;
            self.parameters[index] = as_number(&value).unwrap_or_default();
        }
        if matches!(dial, Dial::KelvinCold | Dial::KelvinHot) {
            self.palette.take();
        }
        Ok(())
    }

    /// The same scene with its fuel drawn for a picture of `size`, which can take a while for a
    /// large SVG. What `earlier` has drawn already is not drawn again.
    ///
    /// A [`Fire`](crate::Fire) asks for this by itself. Call it to keep the work off your render
    /// thread.
    pub fn fitted_to(mut self, size: Size, earlier: Option<&Self>) -> Self {
        // Fuel that keyframes scale is drawn at its largest.
        let sizes = self.driven.iter().filter(|one| one.dial == Dial::FuelSize).flat_map(|one| one.drive.values());
        let fuel_size = sizes.reduce(f32::max).unwrap_or(self.settings.fuel_size);
        let settings = Settings { fuel_size, ..self.settings.clone() };
        let order = Order::new(settings, size, &self.fuel, self.face(), &self.obstacle, &self.cooling);
        let known =
            [Some(&self), earlier].into_iter().find_map(|scene| scene?.fit.clone().filter(|fit| fit.order == order));
        self.fit = known.or_else(|| Some(Arc::new(Fit::new(order))));
        if self.settings.has_sheets() {
            // Their folds are too slow to make between two frames.
            FoldTile::for_rows(self.settings.layered_grid(size).height);
        }
        self
    }

    /// The clip that burns, if the fuel is one. A [`Reel`](crate::Reel) plays it.
    pub fn clip(&self) -> Option<&Clip> {
        self.fuel.picture()?.clip()
    }

    /// The recording that it follows, if its loader was given one.
    pub fn soundtrack(&self) -> Option<&Soundtrack> {
        self.soundtrack.as_deref()
    }

    /// A preset that states every setting, and so gives this scene whatever the defaults become.
    pub fn to_preset(&self) -> Preset {
        Preset::stating(&self.settings, self.parameters(), &self.driven)
    }

    /// The same fire drawn as bare heat: grey from 0 to 255, with no glow, sparks or face.
    pub fn showing_heat(mut self) -> Self {
        (self.colours, self.palette, self.fit) = (None, OnceLock::new(), None);
        self.settings.palette_stepped = true;
        self
    }

    /// The same fire without its fine grain, which a format of few colours would only coarsen.
    pub fn without_dither(mut self) -> Self {
        self.settings.dither = false;
        self
    }

    /// The same fire with cells of so many pixels a side. Only the heat of several layers gets fewer than the usual rows.
    pub(crate) fn coarsened(mut self, side: u32, size: Size) -> Self {
        self.settings.cell = side.min(size.height / SMOOTH_ROWS).max(1);
        self.settings.heat_rows = (size.height / side).clamp(FEWEST_ROWS, self.settings.heat_rows);
        self
    }

    /// The widest cell that is any faster.
    pub(crate) fn coarsest(&self, size: Size) -> u32 {
        size.height / if self.settings.layers > 1 { FEWEST_ROWS } else { SMOOTH_ROWS }
    }

    /// How the fuel itself is drawn. A shape has no face but paper or a curtain.
    pub(crate) fn face(&self) -> Face {
        let can_show = self.fuel.is_picture() || self.settings.face.is_behind();
        if self.colours.is_some() && can_show { self.settings.face } else { Face::None }
    }

    /// Whether there is a face that stands among sheets, and takes their light.
    pub(crate) fn has_lit_face(&self) -> bool {
        self.settings.has_sheets() && self.face() != Face::None && !self.face().is_behind()
    }

    /// Whether a user's shader does this job. Bare heat has no tint.
    pub(crate) fn has(&self, role: Role) -> bool {
        self.cast.has(role) && (role != Role::Tint || self.colours.is_some())
    }
}
