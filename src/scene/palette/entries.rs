//! The 256 entries of a palette, and the colours that a scene's settings make them from.

use std::fmt;
use std::path::Path;

use super::ramp::Ramp;
use super::{blackbody, formats, stops};
use crate::scene::catalogue::{BLACKBODY, Catalogue};
use crate::scene::files::Files;
use crate::scene::plane::Rgba;
use crate::scene::preset::Preset;
use crate::scene::settings::Settings;
use crate::{Error, Result};

/// At full opacity, a colour this bright hides what is behind it.
const SOLID_FROM: f32 = 0.85;

/// The 256 colours of heat, from cold to hot. It prints as one `#rrggbb` or `#rrggbbaa` a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(Box<[Rgba; 256]>);

impl Palette {
    /// The palette that a preset's colour settings give, without loading the rest of the scene.
    pub fn load(preset: &Preset) -> Result<Self> {
        let settings = preset.settings();
        preset.parameter_values(&[])?;
        Ok(Colours::load(&Files::default(), &settings)?.palette(&settings))
    }

    /// Red, green, blue and straight alpha of each entry, in sRGB.
    pub fn entries(&self) -> &[[u8; 4]; 256] {
        &self.0
    }

    /// Whether any entry is less than opaque.
    pub fn has_alpha(&self) -> bool {
        self.0.iter().any(|entry| entry[3] < 255)
    }

    pub(in crate::scene) fn grey() -> Self {
        Self(Box::new(std::array::from_fn(|i| [i as u8, i as u8, i as u8, 255])))
    }

    /// The entries as they are drawn: premultiplied, and if `transparent`, clear at the cold end.
    ///
    /// Alpha comes from the brightest channel, so that flames leave no soot on a light background.
    /// A palette with its own alpha keeps it, and `stepped` colours are solid wherever there is heat.
    pub fn premultiplied(&self, transparent: bool, stepped: bool) -> [[u8; 4]; 256] {
        let over_black = self.0.map(|[r, g, b, a]| {
            let [r, g, b] = [r, g, b].map(|channel| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8);
            [r, g, b, a]
        });
        let (cold, own_alpha) = (over_black[0], self.has_alpha());
        std::array::from_fn(|index| match over_black[index] {
            [r, g, b, _] if !transparent => [r, g, b, 255],
            _ if stepped && index == 0 => [0; 4],
            entry if stepped || (own_alpha && cold[3] == 0) => entry,
            entry => {
                // A cold end that is not black would tint the whole background, so it fades in.
                let fade = |channel: usize| (usize::from(cold[channel]) * 32usize.saturating_sub(index) / 32) as u8;
                let [r, g, b] = [0, 1, 2].map(|channel| entry[channel].saturating_sub(fade(channel)));
                [r, g, b, r.max(g).max(b)]
            }
        })
    }

    /// [`premultiplied`](Self::premultiplied), with the flames as solid as `opacity` asks.
    pub(crate) fn as_drawn(&self, transparent: bool, settings: &Settings) -> [Rgba; 256] {
        let solidified = |[r, g, b, alpha]: Rgba| {
            // The faintest light stays pure, since it would show as soot.
            let share = (f32::from(alpha) / 255.0 / SOLID_FROM).min(1.0);
            let cover = share * share * (3.0 - 2.0 * share);
            let gain = settings.opacity * (255.0 * cover - f32::from(alpha)).max(0.0);
            [r, g, b, alpha + gain as u8]
        };
        let entries = self.premultiplied(transparent, settings.palette_stepped);
        if self.has_alpha() { entries } else { entries.map(solidified) }
    }
}

impl fmt::Display for Palette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = if self.has_alpha() { 8 } else { 6 };
        self.0.iter().try_for_each(|&entry| writeln!(f, "#{:.digits$}", format!("{:08x}", u32::from_be_bytes(entry))))
    }
}

/// A palette as its author gave it.
pub(in crate::scene) enum Colours {
    Listed(Ramp),
    /// Computed from the settings, which may change at any time.
    Blackbody,
}

impl Colours {
    pub fn load(files: &Files, settings: &Settings) -> Result<Self> {
        let spec = settings.palette.trim();
        if spec.eq_ignore_ascii_case(BLACKBODY) {
            return Ok(Self::Blackbody);
        }
        if let Some(path) = files.named(&settings.palette, Some(Catalogue::Palettes), Path::new("")) {
            return formats::read(files, path).map(Ramp::even).map(Self::Listed);
        }
        let stops = match Catalogue::Palettes.text(spec) {
            Ok(built_in) => built_in.split_once('\n').map_or(built_in, |(_summary, stops)| stops),
            Err(unknown) if spec.chars().all(char::is_alphabetic) => return Err(unknown),
            Err(_) => spec,
        };
        stops::parse(stops).map(Self::Listed).map_err(|cause| Error::value("palette", spec, cause))
    }

    pub fn ramp(&self, settings: &Settings) -> Ramp {
        match self {
            Self::Listed(ramp) => ramp.clone(),
            Self::Blackbody => Ramp::even(blackbody::colours(settings.kelvin_cold, settings.kelvin_hot)),
        }
    }

    pub fn palette(&self, settings: &Settings) -> Palette {
        let mut ramp = self.ramp(settings);
        if settings.palette_sort {
            ramp.sort();
        }
        let mut entries = std::array::from_fn(|i| if settings.palette_stepped { ramp.band(i) } else { ramp.blend(i) });
        if settings.palette_reverse {
            entries.reverse();
        }
        Palette(Box::new(entries))
    }
}
