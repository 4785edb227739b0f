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

/// How words are to look.
#[derive(Clone, PartialEq)]
pub struct Lettering {
    /// All of them, before they are broken into lines.
    pub text: String,
    /// A family or a file. Empty is the usual one.
    pub font: String,
    /// From 100 to 900. `None` is bold, unless the font's name says otherwise.
    pub weight: Option<u16>,
    /// A CSS colour. Empty is white.
    pub colour: String,
    /// A CSS colour. Empty is no outline.
    pub outline: String,
    /// In font sizes.
    pub outline_width: f32,
    pub(super) place: TextPlace,
    pub(super) wraps: bool,
    /// The aspect of the room that it has.
    pub(super) room: f32,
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
