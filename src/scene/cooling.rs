//! Cooling maps. Random, constant and no cooling are maps too, so the step has one path for all.

use std::f32::consts::PI;
use std::path::Path;

use super::noise::{self, Purpose, TILE};
use super::plane::Plane;
use super::{Cooling, Settings, Size, picture};
use crate::Result;

/// The widest generated classic map; wider grids tile it.
const MAX_GENERATED_WIDTH: u32 = 1024;

pub(crate) struct CoolingMap {
    /// The pattern for the smooth rule: seamless, with mean 0 and deviation 1 (or flat).
    pub tile: Plane,
    /// An image's red channel as it is, for the classic rule.
    image: Option<(Size, Vec<u8>)>,
}

impl CoolingMap {
    pub(super) fn load(settings: &Settings) -> Result<Self> {
        let noise = |octaves: &[(usize, f32)]| noise::tile(settings.seed, Purpose::Cooling, octaves);
        let tile = match settings.cooling {
            Cooling::Map if !settings.cooling_map.is_empty() => {
                let (size, red, small) = picture::red_channel(Path::new(&settings.cooling_map), TILE)?;
                return Ok(Self { tile: seamless_detail(&small), image: Some((size, red)) });
            }
            // Folding the noise leaves thin paths of little cooling, along which tongues survive.
            Cooling::Map => noise(&[(8, 1.0), (4, 0.8), (2, 0.5), (1, 0.3)]).map(f32::abs).normalised(),
            Cooling::Random => noise(&[(0, 1.0)]),
            Cooling::Constant | Cooling::None => noise(&[]),
        };
        Ok(Self { tile, image: None })
    }

    /// The levels that the classic rule subtracts: a map with the grid's rows, to tile sideways.
    pub fn levels(&self, settings: &Settings, cells: Size) -> (Size, Vec<u8>) {
        let strength = settings.cooling_strength;
        let mut random = fastrand::Rng::with_seed(settings.seed.into());
        let width = match (&self.image, settings.cooling) {
            (Some((size, _)), _) => size.width,
            (None, Cooling::Random) => MAX_GENERATED_WIDTH,
            (None, Cooling::Map) => (TILE.width as f32 * settings.cooling_scale) as u32,
            (None, _) => 4,
        };
        let size = Size::new(width.min(cells.width), cells.height);
        // A whole number of tiles down the grid leaves no seam where the scroll wraps.
        let tiles_down = (cells.height as f32 / (2 * width) as f32).round().max(1.0);
        let step = [TILE.width as f32 / width as f32, tiles_down * TILE.height as f32 / cells.height as f32];

        let level = |(x, y): (u32, u32)| match (&self.image, settings.cooling) {
            (Some((size, red)), _) => (f32::from(red[(y % size.height * size.width + x) as usize]) * strength).round(),
            (None, Cooling::Map) => {
                let pattern = self.tile.sample(x as f32 * step[0], y as f32 * step[1]);
                // Random rounding keeps the fractions of a level, on average. Heat meets every fourth
                // row of the scrolling map, so four rows round alike, or the flame would be striped.
                let rounding = fastrand::Rng::with_seed((y / 4 * width + x).into()).f32();
                (0.2 + 1.6 * settings.cooling_contrast * pattern).max(0.0) * strength + rounding
            }
            (None, Cooling::Random) => (2.0 * strength + 1.0) * random.f32(),
            (None, Cooling::Constant) => strength.round(),
            (None, Cooling::None) => 0.0,
        };
        (size, size.points().map(level).map(|level| level as u8).collect())
    }
}

/// Makes any picture a usable map. A photograph does not tile, and its wide bright or dark parts
/// would put the fire out or leave it uncooled, so only its evened-out detail is kept.
fn seamless_detail(picture: &Plane) -> Plane {
    let (width, height) = (TILE.width as i32, TILE.height as i32);
    // Each edge fades into the picture's middle, fetched from half a tile away.
    let fade = |plane: &Plane, dx: i32, dy: i32| {
        Plane::from_fn(TILE, |x, y| {
            let along = if dx > 0 { x as f32 / width as f32 } else { y as f32 / height as f32 };
            let own = (2.0 * (PI * along).sin()).min(1.0).powi(2);
            own * plane.at(x, y) + (1.0 - own) * plane.at(x + dx, y + dy)
        })
    };
    let tiling = fade(&fade(picture, width / 2, 0), 0, height / 2);
    let detail = tiling.blurred(1).zip(&tiling.blurred(12), |fine, broad| fine - broad).normalised();
    let energy = detail.clone().map(|value| value * value).blurred(12);
    detail.zip(&energy, |value, energy| value / (energy.max(0.0) + 0.02).sqrt()).normalised()
}
