//! What burns: a shape, text or a file.

use egui::Ui;
use lieska::Catalogue;

use super::rows;
use super::view::{Purpose, View, Wish, set};
use super::widgets::{choices, field, heading, menu, row, short};

const KINDS: [&str; 3] = ["Shape", "Text", "Your file"];
const FIRST_WORDS: &str = "Hello";

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) {
    let s = view.settings();
    let is_file = !Catalogue::Fuels.names().iter().any(|name| name.eq_ignore_ascii_case(&s.fuel));
    let kind = KINDS[if is_file { 2 } else { usize::from(!s.text.is_empty()) }];
    heading(ui, "What burns");
    match choices(ui, &KINDS, KINDS.len(), kind) {
        Some("Your file") => wishes.push(Wish::Pick(Purpose::Setting("fuel".into()))),
        Some(same) if same == kind => {}
        Some("Text") => {
            wishes.extend(is_file.then(|| set("fuel", "floor")));
            wishes.push(set("text", if s.text.is_empty() { FIRST_WORDS } else { &s.text }));
        }
        Some(_) => wishes.push(set("fuel", if is_file { "floor" } else { &s.fuel })),
        None => {}
    }

    if kind == "Shape" {
        let names = || Catalogue::Fuels.names().into_iter().map(String::from).collect();
        let chosen = row(ui, "Fuel shape", "", |ui| menu(ui, "shape", ui.available_width(), &s.fuel, names));
        return wishes.extend(chosen.map(|name| set("fuel", name)));
    }
    if is_file {
        row(ui, "File", &s.fuel, |ui| ui.add(egui::Label::new(short(&s.fuel)).truncate()));
    }
    if view.scene().clip().is_none() {
        let hint = if is_file { "Add words" } else { "" };
        let typed = row(ui, "Words", "\\n starts a new line.", |ui| {
            field(ui, "words", ui.available_width(), &s.text, hint, true)
        });
        wishes.extend(typed.map(|text| set("text", text)));
    }
    rows::keyed(ui, "font", "Font", view, wishes);
    rows::keyed(ui, "text-colour", "Letters", view, wishes);
    rows::keyed(ui, "face", "Face", view, wishes);
}
