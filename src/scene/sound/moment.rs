//! [`Sound`]: what is heard at one moment.

pub(super) const BINS: usize = 32;

/// A part of the sound that a number can follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Band {
    /// All of it.
    Level,
    /// Up to 320 Hz.
    Bass,
    /// From 320 to 2,800 Hz.
    Mid,
    /// From 2,800 Hz up.
    Treble,
    /// It jumps to 1 at each beat, and falls back.
    Beat,
}

impl Band {
    /// In the order of the meters.
    pub const ALL: [Self; 5] = [Self::Level, Self::Bass, Self::Mid, Self::Treble, Self::Beat];
}

/// The bands and the spectrum, each from 0 to 1. A half is as loud as of late, and the default is silence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sound {
    /// In bytes, as shaders unpack them.
    pub(crate) bands: [u8; 8],
    pub(crate) spectrum: [u8; BINS],
}

impl Sound {
    /// From bands in the order of [`Band::ALL`], and a spectrum from 40 Hz to 16 kHz.
    pub fn new(bands: [f32; 5], spectrum: [f32; BINS]) -> Self {
        let byte = |share: f32| (255.0 * share).round() as u8;
        Self { bands: std::array::from_fn(|at| bands.get(at).copied().map_or(0, byte)), spectrum: spectrum.map(byte) }
    }

    /// One band.
    pub fn band(&self, band: Band) -> f32 {
        f32::from(self.bands[band as usize]) / 255.0
    }

    /// From 40 Hz to 16 kHz, in even steps of pitch.
    pub fn spectrum(&self) -> [f32; BINS] {
        self.spectrum.map(|byte| f32::from(byte) / 255.0)
    }
}
