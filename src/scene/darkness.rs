//! Why a scene would show no fire.

use super::assembled::Scene;
use super::size::Size;
use crate::{Dial, Error, Result, Role};

/// The most that the classic rule wants a map to take from a cell in a step, on average.
#[cfg(feature = "export")]
const USUAL_COOLING: f32 = 5.0;

impl Scene {
    /// Fails if none of the fuel would lie in a picture of this size.
    pub fn check_fuel(&self, size: Size) -> Result<()> {
        let settings = &self.settings;
        // A shape in its usual place is only ever clipped, as the tutorial's line is on a tiny grid.
        let is_in_place = !self.fuel.is_picture() && (settings.fuel_x, settings.fuel_y) == (0.0, 0.0);
        if is_in_place { Ok(()) } else { self.missing_fuel(size).map_or(Ok(()), Err) }
    }

    /// The likeliest reason why a picture of this size shows no flames.
    #[cfg(feature = "export")]
    pub(crate) fn why_dark(&self, size: Size) -> String {
        let s = &self.settings;
        let levels = self.cooling.table(s, s.cells(size)).values;
        let cooling =
            s.cooling_strength * levels.iter().map(|&level| f64::from(level)).sum::<f64>() as f32 / levels.len() as f32;
        let colours = self.palette().premultiplied(false, false);
        match self.missing_fuel(size) {
            Some(missing) => missing.to_string(),
            None if self.fuel.is_none() && s.strokes.is_empty() => "fuel is `none`".into(),
            None if s.lit == 0.0 || s.burnt == 1.0 => format!("lit is {} and burnt is {}", s.lit, s.burnt),
            None if self.has(Role::Fuel) => format!("{} gives too little fuel in this picture", s.fuel),
            None if self.clip().is_some() => {
                format!("nothing in these frames of {} stands out from its background", s.fuel)
            }
            None if colours.iter().all(|colour| *colour == colours[0]) => format!("`{}` has one colour", s.palette),
            None if s.rule == crate::Rule::Classic && self.cooling.is_image() && cooling > USUAL_COOLING => format!(
                "{} takes {cooling:.0} levels of heat a step, where the classic rule wants 0 to {USUAL_COOLING}; \
                 darken it, or lower cooling-strength",
                s.cooling_map
            ),
            None if s.rule == crate::Rule::Smooth && s.margin > 0.0 => {
                format!("the fuel lies within the margin of {}, where flames are put out", s.margin)
            }
            None => format!(
                "fuel-strength {} is too weak for cooling-strength {} and this palette, or {size} is too small",
                s.fuel_strength, s.cooling_strength
            ),
        }
    }

    fn missing_fuel(&self, size: Size) -> Option<Error> {
        let s = &self.settings;
        let (x, y, scale) = (s.fuel_x, s.fuel_y, s.fuel_size);
        let cause = format!("at fuel-x {x}, fuel-y {y} and fuel-size {scale}, none of it lies in a {size} picture");
        let is_moved = self.driven.iter().any(|one| matches!(one.dial, Dial::FuelX | Dial::FuelY | Dial::FuelSize));
        let is_unknown = self.fuel.is_none() || self.has(Role::Fuel) || self.clip().is_some() || is_moved;
        let is_missing = !(is_unknown || self.fuel.mask(s, s.cells(size)).shows());
        is_missing.then(|| Error::value("fuel", if s.text.is_empty() { &s.fuel } else { &s.text }, cause))
    }
}
