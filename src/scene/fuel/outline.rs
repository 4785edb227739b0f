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
        self.outline(settings, raster).map_or(Area::WHOLE, |shape| shape.area(raster.aspect()))
    }

    pub(super) fn mask(self, settings: &Settings, raster: Size) -> Patch<u8> {
        self.outline(settings, raster).map_or_else(Patch::empty, |shape| self.drawn(&shape, raster))
    }

    /// All that lies within the middle of its stroke.
    pub(in crate::scene) fn filled(self, settings: &Settings, raster: Size) -> Patch<u8> {
        let filled = |shape: RoundedBox| self.drawn(&RoundedBox { half_stroke: None, ..shape }, raster);
        self.outline(settings, raster).map_or_else(Patch::empty, filled)
    }

    fn drawn(self, shape: &RoundedBox, raster: Size) -> Patch<u8> {
        let (aspect, rows) = (raster.aspect(), raster.height as f32);
        Patch::drawn(shape.area(raster.aspect()), raster, |[left, top], size| {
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
            Self::Frame => ([0.0, 0.0], [0.4 * aspect * scale, 0.36 * scale], settings.corner * fit, stroke),
        };
        let mut shape = RoundedBox { centre, half_size, corner, half_stroke };
        if let Some(area) = settings.fuel_box.area(settings.size) {
            let ([x, y], [half_width, half_height]) = (area.centre(), area.half_size());
            let room = [half_width * aspect * scale, half_height * scale];
            shape = self.boxed(shape, [(x - 0.5) * aspect, 0.5 - y], room, settings.corner);
        }
        shape.corner = shape.corner.min(shape.half_size[0]).min(shape.half_size[1]);
        // Whole cells keep a moved shape as sharp as an unmoved one.
        let shift = [settings.fuel_x * aspect, settings.fuel_y].map(|shift| (shift / cell).round() * cell);
        Some(RoundedBox { centre: [0, 1].map(|axis| shape.centre[axis] + shift[axis]), ..shape })
    }

    /// The shape in a box with this centre and half size. A floor or a side lies along that edge of it.
    fn boxed(self, usual: RoundedBox, [x, y]: [f32; 2], [across, up]: [f32; 2], corner: f32) -> RoundedBox {
        let (radius, wall) = (across.min(up), 0.5 * usual.half_size[0].min(usual.half_size[1]));
        let jet = (across / (JET_PITCH * JETS_A_SIDE + 1.0)).min(up);
        let (centre, half_size, corner) = match self {
            Self::Floor | Self::Hotspots => ([x, y - up + wall], [across, wall], 0.0),
            Self::Ceiling => ([x, y + up - wall], [across, wall], 0.0),
            Self::Left => ([x - across + wall, y], [wall, up], 0.0),
            Self::Right => ([x + across - wall, y], [wall, up], 0.0),
            Self::Point | Self::Ring => ([x, y], [radius; 2], radius),
            Self::Jets => ([x, y], [across, jet], jet),
            Self::Frame => ([x, y], [across, up], corner),
            Self::Line | Self::Wall | Self::None => ([x, y], [across, up], usual.corner),
        };
        RoundedBox { centre, half_size, corner, ..usual }
    }
}

impl RoundedBox {
    fn area(&self, aspect: f32) -> Area {
        let [reach_x, reach_y] = self.half_size.map(|half| half + self.half_stroke.unwrap_or(0.0));
        Area::around([0.5 + self.centre[0] / aspect, 0.5 - self.centre[1]], [reach_x / aspect, reach_y])
    }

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
