//! What follows from the settings.

use super::choices::{Cooling, Rule};
use super::settings::Settings;
use super::size::Size;

/// The rows that a classic grid aims for when no cell size is given.
const CLASSIC_ROWS: u32 = 240;
/// With each of these heights, sheets' cells grow by a pixel. They have no detail that smaller ones would show.
const SHEET_ROWS: [u32; 3] = [1080, 2160, 4320];
/// The widest that a grid may be, unless it is the picture's own cells.
pub(crate) const MAX_OVERSAMPLED_COLUMNS: u32 = 2048;

impl Settings {
    /// The time in seconds at which a still shows a fire that plays once.
    pub fn height_of_act(&self) -> f32 {
        0.4 * self.duration
    }

    /// Pixels per heat cell in a picture of this size.
    pub fn cell_side(&self, size: Size) -> u32 {
        match (self.cell, self.rule) {
            (0, Rule::Smooth) if self.has_sheets() => {
                1 + SHEET_ROWS.partition_point(|&rows| rows <= size.height) as u32
            }
            (0, Rule::Smooth) => 1,
            (0, Rule::Classic) => ((size.height + CLASSIC_ROWS / 2) / CLASSIC_ROWS).max(1),
            (side, _) => side,
        }
    }

    /// The heat grid under a picture of this size.
    pub fn cells(&self, size: Size) -> Size {
        size.div_ceil(self.cell_side(size))
    }

    /// The heat grid of several layers. Sheets are lit between its cells, so their rims are finer than its rows.
    pub(crate) fn layered_grid(&self, size: Size) -> Size {
        self.cells(size).with_rows(self.heat_rows, MAX_OVERSAMPLED_COLUMNS)
    }

    /// Whether the flames are palette entries only, with no glow, sparks, dither or filtering.
    pub fn is_plain(&self) -> bool {
        self.rule == Rule::Classic || self.palette_stepped
    }

    pub(crate) fn wraps(&self) -> bool {
        self.wrap && self.rule == Rule::Smooth
    }

    /// Whether the flames are drawn as sheets of light, and not as heat through the palette.
    pub fn has_sheets(&self) -> bool {
        self.layers > 1 && !self.is_plain()
    }

    /// The steps that it takes the fire to be fully alight in a picture of this size.
    pub fn steps_to_light(&self, size: Size) -> u32 {
        match self.rule {
            // Rounding down alone costs a third of a level a step, so no heat outlives 720 steps.
            Rule::Classic => (2 * self.cells(size).height).min(720),
            Rule::Smooth => {
                // Sheets surge, and have left the picture before weak cooling would put them out.
                let to_leave = if self.layers > 1 { (100.0 / self.speed).max(150.0) } else { f32::INFINITY };
                let to_cool = (150.0 / self.cooling_strength).min(to_leave).clamp(100.0, 360.0) as u32;
                let steps = if self.cooling == Cooling::None { 360 } else { to_cool };
                // They look no different while the last of their start is leaving, unless it left smoke.
                if self.has_sheets() && self.smoke == 0.0 { 2 * steps / 3 } else { steps }
            }
        }
    }
}
