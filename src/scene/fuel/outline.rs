//! The built-in fuel shapes. Lengths are in picture heights, and y points up.

use super::patch::Patch;
use crate::scene::choices::Rule;
use crate::scene::settings::Settings;
use crate::scene::shape::Shape;
use crate::scene::size::{Area, Size};

/// The jets to either side of the middle one, and the distance between two, in their radii.
const JETS_A_SIDE: f32 = 4.0;
const JET_PITCH: f32 = 3.2;

/// Every shape is a rounded box, filled or traced by a stroke.
struct RoundedBox {
    centre: [f32; 2],
    half_size: [f32; 2],
    corner: f32,
    half_stroke: Option<f32>,
}

impl Shape {
    pub(super) fn place(self, settings: &Settings, raster: Size) -> Area {
        let Some(shape) = self.outline(settings, raster) else { return Area::WHOLE };
        let ([x, y], aspect) = (shape.centre, raster.aspect());
        let [reach_x, reach_y] = shape.half_size.map(|half| half + shape.half_stroke.unwrap_or(0.0));
        Area::around([0.5 + x / aspect, 0.5 - y], [reach_x / aspect, reach_y])
    }

    pub(super) fn mask(self, settings: &Settings, raster: Size) -> Patch<u8> {
        let Some(shape) = self.outline(settings, raster) else { return Patch::empty() };
        let (aspect, rows) = (raster.aspect(), raster.height as f32);
        Patch::drawn(self.place(settings, raster), raster, |[left, top], size| {
            let coverage = |(column, row): (u32, u32)| {
                let x = ((left + column as i32) as f32 + 0.5) / rows - 0.5 * aspect;
                let y = 0.5 - ((top + row as i32) as f32 + 0.5) / rows;
                let distance = if self == Self::Jets { shape.distance_to_jets(x, y) } else { shape.distance(x, y) };
                ((0.5 - distance * rows).clamp(0.0, 1.0) * 255.0).round() as u8
            };
            size.points().map(coverage).collect()
        })
    }

    fn outline(self, settings: &Settings, raster: Size) -> Option<RoundedBox> {
        let (aspect, cell, scale) = (raster.aspect(), 1.0 / raster.height as f32, settings.fuel_size);
        // Round shapes shrink to fit a portrait picture.
        let fit = scale * aspect.min(1.0);
        // Nothing is thinner than two cells, which the classic rule needs, or hides in its border.
        let (wall, stroke) = ((0.02 * scale).max(4.0 * cell), Some(0.007f32.max(cell)));
        // A floor ends well outside even the narrowest picture.
        let across = aspect.max(2.0 * cell);
        let classic = settings.rule == Rule::Classic;

        let (centre, half_size, corner, half_stroke) = match self {
            Self::None => return None,
            Self::Hotspots if classic => ([0.0, -0.5], [across, 2.0 * cell], 0.0, None),
            Self::Floor | Self::Hotspots => ([0.0, -0.5], [across, wall], 0.0, None),
            Self::Ceiling => ([0.0, 0.5], [across, wall], 0.0, None),
            Self::Left => ([-0.5 * aspect, 0.0], [wall, 1.0], 0.0, None),
            Self::Right => ([0.5 * aspect, 0.0], [wall, 1.0], 0.0, None),
            // The tutorial's: columns W/2 − 10 to W/2 + 9 of rows H − 11 and H − 10.
            Self::Line if classic => {
                let centre = [-0.5 * (raster.width % 2) as f32 * cell, 10.0 * cell - 0.5];
                (centre, [(10.0 * scale).round().max(1.0) * cell, cell], 0.0, None)
            }
            Self::Line => ([0.0, -0.4], [0.25 * fit, 0.014], 0.014f32.min(0.25 * fit), None),
            Self::Point => {
                let radius = (0.06 * scale).max(cell);
                ([0.0, 0.0], [radius; 2], radius, None)
            }
            Self::Jets => {
                let radius = (0.028 * fit).max(cell);
                ([0.0, -0.33], [JET_PITCH * JETS_A_SIDE * radius + radius, radius], radius, None)
            }
            Self::Wall => ([0.0, 0.0], [0.5 * aspect * scale + 2.0 * cell, 0.5 * scale + 2.0 * cell], 0.0, None),
            Self::Ring => ([0.0, 0.0], [0.22 * fit; 2], 0.22 * fit, stroke),
            Self::Frame => ([0.0, 0.0], [0.4 * aspect * scale, 0.36 * scale], 0.02 * fit, stroke),
        };
        // Whole cells keep a moved shape as sharp as an unmoved one.
        let shift = [settings.fuel_x * aspect, settings.fuel_y].map(|shift| (shift / cell).round() * cell);
        Some(RoundedBox { centre: [centre[0] + shift[0], centre[1] + shift[1]], half_size, corner, half_stroke })
    }
}

impl RoundedBox {
    /// The distance to a row of discs that fills the box.
    fn distance_to_jets(&self, x: f32, y: f32) -> f32 {
        let (x, pitch) = (x - self.centre[0], JET_PITCH * self.corner);
        let nearest = (x / pitch).round().clamp(-JETS_A_SIDE, JETS_A_SIDE) * pitch;
        (x - nearest).hypot(y - self.centre[1]) - self.corner
    }

    /// Negative inside the shape.
    fn distance(&self, x: f32, y: f32) -> f32 {
        let past_x = (x - self.centre[0]).abs() - self.half_size[0] + self.corner;
        let past_y = (y - self.centre[1]).abs() - self.half_size[1] + self.corner;
        let outside = (past_x.max(0.0).powi(2) + past_y.max(0.0).powi(2)).sqrt();
        let distance = outside + past_x.max(past_y).min(0.0) - self.corner;
        self.half_stroke.map_or(distance, |half| distance.abs() - half)
    }
}
