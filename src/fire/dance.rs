//! How any fire moves to sound: it leaps and flares with the bass and the beat, and sinks in silence.
//!
//! Nothing here changes a rate that goes round, so a loop still comes out whole.

use crate::{Band, Settings, Sound};

/// What the settings are multiplied by.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Dance {
    pub fuel: f32,
    pub cooling: f32,
    pub speed: f32,
    pub turbulence: f32,
    pub brightness: f32,
    pub glow: f32,
}

impl Dance {
    pub const STILL: Self = Self { fuel: 1.0, cooling: 1.0, speed: 1.0, turbulence: 1.0, brightness: 1.0, glow: 1.0 };

    pub fn to(sound: Sound, settings: &Settings) -> Self {
        let [level, bass, mid, treble, beat] = Band::ALL.map(|band| sound.band(band));
        let push = 0.25 * level + 0.45 * bass + 0.3 * beat;
        let doubled = |times: f32| (settings.dance * times).exp2();
        Self {
            // A fire without sheets has no brightness to flare with.
            fuel: if settings.has_sheets() { 1.0 } else { doubled(0.9 * (push - 0.7).min(0.0)) },
            cooling: doubled(1.3 - 3.6 * push),
            // A step has no room for faster gas than was asked for.
            speed: doubled((push - 0.6).min(0.0)),
            turbulence: doubled(0.7 * (mid + treble) - 0.7),
            brightness: doubled(1.6 * push - 0.6),
            glow: doubled(2.0 * push - 0.7),
        }
    }
}
