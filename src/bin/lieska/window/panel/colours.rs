//! The palettes, and the editor under them.

use std::collections::HashMap;

use egui::{Ui, vec2};
use lieska::{Catalogue, Palette, Preset};

use super::gradient::Gradient;
use super::view::{View, Wish, set};
use super::widgets::{heading, paint_colours, tile, title};

const PER_LINE: usize = 7;
const GAP: f32 = 5.0;

#[derive(Default)]
pub struct Colours {
    built_in: HashMap<&'static str, Option<Palette>>,
    gradient: Gradient,
}

impl Colours {
    pub fn show(&mut self, ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) {
        heading(ui, "Colours");
        let size = vec2(((ui.available_width() + GAP) / PER_LINE as f32 - GAP).floor(), 20.0);
        for names in Catalogue::Palettes.names().chunks(PER_LINE) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for &name in names {
                    let entries = self
                        .palette(name)
                        .into_iter()
                        .flat_map(|palette| palette.entries().iter().enumerate().step_by(15));
                    let stops = entries.map(|(entry, &colour)| (entry as f32 / 255.0, colour));
                    let is_current = name.eq_ignore_ascii_case(&view.settings().palette);
                    let button = tile(ui, &format!("{name} palette"), size, is_current, |painter, rect| {
                        paint_colours(painter, rect.shrink(1.0), stops)
                    });
                    wishes.extend(button.on_hover_text(title(name)).clicked().then(|| set("palette", name)));
                }
            });
        }
        ui.add_space(2.0);
        wishes.extend(self.gradient.show(ui, view).map(|stops| set("palette", stops)));
    }

    fn palette(&mut self, name: &'static str) -> Option<&Palette> {
        let load = || {
            let mut preset = Preset::default();
            preset.set("palette", name).and_then(|()| Palette::load(&preset)).ok()
        };
        self.built_in.entry(name).or_insert_with(load).as_ref()
    }
}
