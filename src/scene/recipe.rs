//! The settings that fuel is loaded from. While they stay the same, it is not loaded again.

use super::choices::{FuelFrom, TextPlace};
use super::role::Role;
use super::settings::Settings;
use super::size::Area;

/// What an image or text may fill, leaving the rest to the flames.
pub(super) const PICTURE_ROOM: Area = Area { min: [0.11, 0.34], max: [0.89, 0.84] };

#[derive(Clone, PartialEq)]
pub(super) struct FuelRecipe {
    pub fuel: String,
    pub is_shader: bool,
    pub from: FuelFrom,
    pub sequence_rate: f32,
    pub lettering: Option<Lettering>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Lettering {
    pub text: String,
    pub font: String,
    pub weight: Option<u16>,
    pub place: TextPlace,
    pub wraps: bool,
    pub colour: String,
    pub outline: String,
    pub outline_width: f32,
    /// The aspect of the room that it has.
    pub room: f32,
}

impl FuelRecipe {
    pub fn new(s: &Settings) -> Self {
        let [half_width, half_height] = s.fuel_box.area(s.size).unwrap_or(PICTURE_ROOM).half_size();
        let lettering = (!s.text.is_empty()).then(|| Lettering {
            text: s.text.clone(),
            font: s.font.clone(),
            weight: (s.font_weight > 0).then_some(s.font_weight as u16),
            place: s.text_place,
            wraps: s.text_wrap,
            colour: s.text_colour.clone(),
            outline: s.text_outline.clone(),
            outline_width: s.text_outline_width,
            room: s.size.aspect() * half_width / half_height,
        });
        let is_shader = Role::Fuel.chosen(s).is_some();
        Self { fuel: s.fuel.clone(), is_shader, from: s.fuel_from, sequence_rate: s.sequence_rate, lettering }
    }
}
