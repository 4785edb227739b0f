//! Palettes: any number of colours, from any source, spread over 256 entries.

mod blackbody;
mod formats;
mod stops;
mod swatches;

use std::fmt;
use std::path::Path;

use colorgrad::Color;

use super::catalogue::file_named;
use super::{Catalogue, Preset, Settings};
use crate::{Error, Result};

/// The built-in that is computed, not listed.
pub(super) const BLACKBODY: &str = "blackbody";

/// Red, green, blue and straight alpha, in sRGB.
pub(super) type Rgba = [u8; 4];

/// The 256 colours of heat, from cold to hot. It prints as one `#rrggbb` or `#rrggbbaa` a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(Box<[Rgba; 256]>);

impl Palette {
    /// The palette that a preset's colour settings give, without loading the rest of the scene.
    pub fn load(preset: &Preset) -> Result<Self> {
        let settings = preset.settings();
        preset.parameter_values(&[])?;
        Ok(Ramp::load(&settings)?.palette(&settings))
    }

    /// Red, green, blue and straight alpha of each entry, in sRGB.
    pub fn entries(&self) -> &[[u8; 4]; 256] {
        &self.0
    }

    /// Whether any entry is less than opaque.
    pub fn has_alpha(&self) -> bool {
        self.0.iter().any(|entry| entry[3] < 255)
    }

    pub(super) fn grey() -> Self {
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
}

impl fmt::Display for Palette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = if self.has_alpha() { 8 } else { 6 };
        self.0.iter().try_for_each(|&entry| writeln!(f, "#{:.digits$}", format!("{:08x}", u32::from_be_bytes(entry))))
    }
}

/// Colours at rising positions from 0 to 1: a palette as its author gave it. Never empty.
#[derive(Clone, Debug)]
pub(super) struct Ramp {
    positions: Vec<f32>,
    colours: Vec<Rgba>,
}

impl Ramp {
    pub fn load(settings: &Settings) -> Result<Self> {
        let spec = settings.palette.trim();
        if spec.eq_ignore_ascii_case(BLACKBODY) {
            return Ok(Self::even(blackbody::colours(settings.kelvin_cold, settings.kelvin_hot)));
        }
        if let Some(path) = file_named(&settings.palette, Some(Catalogue::Palettes), Path::new("")) {
            return formats::read(path).map(Self::even);
        }
        let stops = match Catalogue::Palettes.text(spec) {
            Ok(built_in) => built_in.split_once('\n').map_or(built_in, |(_summary, stops)| stops),
            Err(unknown) if spec.chars().all(char::is_alphabetic) => return Err(unknown),
            Err(_) => spec,
        };
        stops::parse(stops).map_err(|cause| Error::value("palette", spec, cause))
    }

    fn even(colours: Vec<Rgba>) -> Self {
        let last = (colours.len() - 1).max(1) as f32;
        Self { positions: (0..colours.len()).map(|i| i as f32 / last).collect(), colours }
    }

    pub fn palette(&self, settings: &Settings) -> Palette {
        let mut ramp = self.clone();
        if settings.palette_sort {
            ramp.colours.sort_by(|&a, &b| luminance(a).total_cmp(&luminance(b)));
        }
        let mut entries = std::array::from_fn(|i| if settings.palette_stepped { ramp.band(i) } else { ramp.blend(i) });
        if settings.palette_reverse {
            entries.reverse();
        }
        Palette(Box::new(entries))
    }

    /// The last stop at or before `position`, or else the first.
    fn stop_before(&self, position: f32) -> usize {
        self.positions.partition_point(|&stop| stop <= position).saturating_sub(1)
    }

    fn blend(&self, entry: usize) -> Rgba {
        let position = entry as f32 / 255.0;
        let from = self.stop_before(position);
        let to = (from + 1).min(self.colours.len() - 1);
        let span = (self.positions[to] - self.positions[from]).max(1e-9);
        let share = ((position - self.positions[from]) / span).clamp(0.0, 1.0);
        let [from, to] = [from, to].map(|stop| self.colours[stop].map(f32::from));
        std::array::from_fn(|i| (from[i] + (to[i] - from[i]) * share).round() as u8)
    }

    /// Squeezes the stops to leave the last one a band, so that even stops get equal bands.
    fn band(&self, entry: usize) -> Rgba {
        let count = self.colours.len() as f32;
        let along = if count > 256.0 { entry as f32 / 255.0 } else { (entry as f32 + 0.5) / 256.0 };
        self.colours[self.stop_before(along * count / (count - 1.0).max(1.0))]
    }
}

fn luminance([r, g, b, a]: Rgba) -> f32 {
    let [r, g, b, a] = Color::from_rgba8(r, g, b, a).to_linear_rgba();
    (0.2126 * r + 0.7152 * g + 0.0722 * b) * a
}
