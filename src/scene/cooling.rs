//! Cooling maps. Random, constant and no cooling are maps too, so the step has one path for all.

use std::f32::consts::PI;
use std::path::Path;

use super::choices::Cooling;
use super::files::Files;
use super::noise::{self, Purpose, TILE};
use super::picture;
use super::plane::Plane;
use super::settings::Settings;
use super::size::Size;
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
    pub(super) fn load(files: &Files, settings: &Settings) -> Result<Self> {
        let noise = |octaves: &[(usize, f32)]| noise::tile(settings.seed, Purpose::Cooling, octaves);
        let tile = match settings.cooling {
            Cooling::Map if !settings.cooling_map.is_empty() => {
                let (size, red, small) = picture::red_channel(files, Path::new(&settings.cooling_map), TILE)?;
                return Ok(Self { tile: seamless_detail(&small), image: Some((size, red)) });
            }
            // Folding the noise leaves thin paths of little cooling, along which tongues survive.
            Cooling::Map => noise(&[(8, 1.0), (4, 0.8), (2, 0.5), (1, 0.3)]).map(f32::abs).normalised(),
            Cooling::Random => noise(&[(0, 1.0)]),
            Cooling::Constant | Cooling::None => noise(&[]),
        };
        Ok(Self { tile, image: None })
    }

    pub fn is_image(&self) -> bool {
        self.image.is_some()
    }

    /// What `classic/cooling.wgsl` makes its levels from, for a grid of so many cells: an image's
    /// values, or else random numbers.
    pub(super) fn table(&self, settings: &Settings, cells: Size) -> Plane {
        let mut random = fastrand::Rng::with_seed(settings.seed.into());
        let fitted = |width: u32| Size::new(width.min(cells.width), cells.height);
        match (&self.image, settings.cooling) {
            (Some((size, red)), _) => Plane::from_fn(fitted(size.width), |x, y| {
                red[(y as u32 % size.height * size.width + x as u32) as usize].into()
            }),
            (None, Cooling::Random) => Plane::from_fn(fitted(MAX_GENERATED_WIDTH), |_, _| random.f32()),
            (None, Cooling::Map) => Plane::from_fn(Size::new(MAX_GENERATED_WIDTH, cells.height.div_ceil(4)), |x, y| {
                fastrand::Rng::with_seed((y as u32 * MAX_GENERATED_WIDTH + x as u32).into()).f32()
            }),
            (None, Cooling::Constant | Cooling::None) => Plane::from_fn(Size::new(4, 1), |_, _| 1.0),
        }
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
