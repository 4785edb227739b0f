//! What flames go round, and nothing is drawn in.

use std::path::Path;
use std::sync::Arc;

use super::choices::{FuelFit, FuelFrom};
use super::files::Files;
use super::fuel::{Fuel, Patch};
use super::picture::Picture;
use super::rectangle::Rectangle;
use super::settings::Settings;
use super::shape::Shape;
use super::size::Size;
use crate::{Error, Result};

/// The most rows and columns of the map that steers the gas.
const MAP_ROWS: u32 = 96;
const MAX_MAP_COLUMNS: u32 = 384;

#[derive(Clone, PartialEq)]
pub(crate) enum Obstacle {
    Box(Rectangle),
    /// The fuel's box, with the corners of a `frame`.
    FuelBox,
    Picture(Fuel),
}

/// An obstacle in a picture of one size.
pub(crate) struct Drawn {
    /// How much of each pixel it covers.
    pub cover: Patch<u8>,
    pub map_size: Size,
    /// The way out from it, the distance to it, and which way round it is shorter, from -1 for
    /// anticlockwise to 1. In picture heights, with y up.
    pub map: Vec<[f32; 4]>,
}

impl Obstacle {
    pub(super) fn load(files: &Files, spec: &str) -> Result<Option<Self>> {
        Ok(match spec.trim().to_lowercase().as_str() {
            "" | "none" => None,
            "fuel-box" => Some(Self::FuelBox),
            word => Some(match files.named(spec, None, Path::new("")) {
                Some(path) => match Picture::open(files, path, FuelFrom::Auto, 1.0)? {
                    picture if picture.clip().is_some() => {
                        return Err(Error::file(path, "an obstacle cannot be a clip"));
                    }
                    picture => Self::Picture(Fuel::Picture(Arc::new(picture))),
                },
                None => Self::Box(word.parse().map_err(|cause| Error::value("obstacle", spec, cause))?),
            }),
        })
    }

    pub(super) fn check(&self, settings: &Settings) -> Result<()> {
        match self {
            Self::Box(rectangle) => rectangle.check("obstacle", settings.size),
            Self::FuelBox if settings.fuel_box == Rectangle::default() => {
                Err(Error::value("obstacle", "fuel-box", "the fuel has no box"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn drawn(&self, settings: &Settings, size: Size) -> Drawn {
        let alone = Settings { size: settings.size, cell: 1, fuel_fit: FuelFit::Canvas, ..Settings::default() };
        let cover = match self {
            &Self::Box(fuel_box) => Shape::Frame.filled(&Settings { fuel_box, corner: 0.0, ..alone }, size),
            Self::FuelBox => Shape::Frame.filled(settings, size),
            Self::Picture(fuel) => fuel.face(&alone, size, size).map(|[.., alpha]| alpha),
        };
        let map_size = size.with_rows(MAP_ROWS, MAX_MAP_COLUMNS);
        Drawn { map: steering_map(&cover, map_size), map_size, cover }
    }
}

fn steering_map(cover: &Patch<u8>, size: Size) -> Vec<[f32; 4]> {
    let [columns, rows] = [size.width as f32, size.height as f32];
    let middle = |(x, y): (u32, u32)| [x as f32 + 0.5, y as f32 + 0.5];
    let is_inside = |[x, y]: [f32; 2]| cover.at([x / columns, y / rows]) >= 128;
    // Its outline, as the points halfway between a cell inside and one outside.
    let crossings = |[x, y]: [f32; 2]| {
        let crosses = move |&[dx, dy]: &[f32; 2]| is_inside([x, y]) != is_inside([x + dx, y + dy]);
        [[1.0, 0.0], [0.0, 1.0]].into_iter().filter(crosses).map(move |[dx, dy]| [x + 0.5 * dx, y + 0.5 * dy])
    };
    let outline: Vec<[f32; 2]> = size.points().map(middle).flat_map(crossings).collect();

    let texel = |[x, y]: [f32; 2]| {
        // The nearest point gives the way out. All of them together push towards the nearer end.
        let (mut nearest, mut push) = ([0.0, 0.0, f32::MAX], [0.0; 2]);
        for [dx, dy] in outline.iter().map(|point| [x - point[0], point[1] - y]) {
            let squared = dx * dx + dy * dy;
            push = [push[0] + dx / squared, push[1] + dy / squared];
            nearest = if squared < nearest[2] { [dx, dy, squared] } else { nearest };
        }
        let distance = nearest[2].sqrt().min(rows) * if is_inside([x, y]) { -1.0 } else { 1.0 };
        let out = [nearest[0] / distance, nearest[1] / distance];
        [out[0], out[1], distance / rows, (push[0] * out[1] - push[1] * out[0]) / push[0].hypot(push[1]).max(1e-6)]
    };
    size.points().map(middle).map(texel).collect()
}
