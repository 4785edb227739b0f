//! What an editor asks of a scene.

use super::assembled::Scene;
use super::choices::{Cooling, Rule};
use super::fuel::Fuel;
use super::palette::Colours;
use super::settings::Setting;
use super::shape::Shape;
use super::size::Size;

/// A palette with more colours than this is edited by so many samples of it.
const MOST_STOPS: usize = 16;

impl Scene {
    /// Whether this setting does anything, given the rule and the other settings.
    pub fn uses(&self, setting: &Setting) -> bool {
        let (s, picture) = (&self.settings, self.fuel.picture());
        let has_image = picture.is_some_and(|picture| picture.canvas().is_some());
        setting.rules.contains(&s.rule)
            && match setting.key().as_str() {
                "brightness" | "shutter" => s.has_sheets(),
                "heat-rows" => s.layers > 1,
                "root" => s.has_sheets() || (s.blue > 0.0 && !s.is_plain()),
                "smoke" | "blue" | "glow" | "sparks" | "dither" => !s.is_plain(),
                "cooling-map" => s.cooling == Cooling::Map,
                "cooling-strength" => s.cooling != Cooling::None,
                "cooling-scale" | "cooling-contrast" | "scroll" => s.rule == Rule::Smooth || s.cooling == Cooling::Map,
                "kelvin-cold" | "kelvin-hot" => matches!(self.colours.as_deref(), Some(Colours::Blackbody)),
                "corner" => self.fuel == Fuel::Shape(Shape::Frame),
                "fuel-fit" => has_image,
                "fuel-from" => picture.is_some() && (has_image || s.fuel.contains('.')),
                "sequence-rate" => self.clip().is_some() && s.fuel.contains('%'),
                "text-place" => !s.text.is_empty() && s.fuel.contains('.'),
                "text-outline-width" => !s.text.is_empty() && !s.text_outline.is_empty(),
                "font" | "font-weight" | "text-wrap" | "text-colour" | "text-outline" => !s.text.is_empty(),
                _ => true,
            }
    }

    /// The left, top, right and bottom of the fuel, in fractions of a picture of this size.
    pub fn fuel_place(&self, size: Size) -> [f32; 4] {
        self.fuel.place(&self.settings, self.settings.cells(size)).corners()
    }

    /// The palette as a few colours at places from 0 to 1, before it is sorted, stepped or reversed.
    pub fn palette_stops(&self) -> Vec<(f32, [u8; 4])> {
        let Some(ramp) = self.colours.as_ref().map(|colours| colours.ramp(&self.settings)) else { return Vec::new() };
        if ramp.colours.len() <= MOST_STOPS && ramp.positions.iter().all(|place| (0.0..=1.0).contains(place)) {
            return ramp.positions.into_iter().zip(ramp.colours).collect();
        }
        (0..MOST_STOPS)
            .map(|stop| 255 * stop / (MOST_STOPS - 1))
            .map(|entry| (entry as f32 / 255.0, ramp.blend(entry)))
            .collect()
    }
}
