//! How a number follows a band: `bass:0.8..1.5`.

use std::fmt;
use std::str::FromStr;

use strum::VariantNames;

use super::moment::{Band, Sound};

/// A number that follows a band.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reaction {
    /// What it follows.
    pub band: Band,
    /// The number in silence, and at the loudest. Either may be the larger.
    pub ends: [f32; 2],
}

impl Reaction {
    pub(in crate::scene) fn to(self, sound: &Sound) -> f32 {
        let ([silent, loud], share) = (self.ends.map(f64::from), f64::from(sound.band(self.band)));
        (silent * (1.0 - share) + loud * share) as f32
    }
}

impl FromStr for Reaction {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str = "write BAND:LOW..HIGH, as in bass:0.8..1.5";
        let (band, range) = text.split_once(':').ok_or(FORM)?;
        let (low, high) = range.split_once("..").filter(|_| !range.contains("...")).ok_or(FORM)?;
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or(FORM);
        let band = band.trim().parse().map_err(|_| format!("the band is none of {}", Band::VARIANTS.join(", ")))?;
        Ok(Self { band, ends: [number(low)?, number(high)?] })
    }
}

impl fmt::Display for Reaction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}..{}", self.band, self.ends[0], self.ends[1])
    }
}
