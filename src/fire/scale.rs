//! The settings that `flame-size` and `surge` change, as the shaders take them.

use crate::Settings;

/// Puffs a second from flames of size 1, as from a pool of fire some 35 cm wide.
const PUFF_RATE: f32 = 2.5;
/// In picture heights a second. Faster gas would tear the blocks of cells that a step moves together.
const SPEED_OF_ONE_STEP: f32 = 2.1;

/// Flames of any size are alike if their speeds go with the root of their size, as in real fire.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub length: f32,
    pub speed: f32,
    pub rate: f32,
}

impl Scale {
    pub fn of(settings: &Settings) -> Self {
        let length = settings.flame_size;
        Self { length, speed: length.sqrt(), rate: 1.0 / length.sqrt() }
    }

    pub fn puff_rate(self) -> f64 {
        (PUFF_RATE * self.rate).into()
    }

    /// Lives of the noise in a second. It keeps pace with the gas at its fastest.
    pub fn life_rate(self, settings: &Settings) -> f64 {
        f64::from(settings.churn * self.rate * settings.surge.sqrt()) / 2.0
    }
}

/// How many times as many steps as usual the gas needs.
pub(super) fn haste(settings: &Settings) -> f32 {
    (settings.speed * Scale::of(settings).speed * settings.surge / SPEED_OF_ONE_STEP).max(1.0)
}
