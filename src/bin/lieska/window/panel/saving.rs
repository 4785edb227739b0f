//! The page that saves a preset.

use egui::{TextEdit, Ui, vec2};

use super::theme::{ACCENT, main_button};
use super::view::{Purpose, Wish};
use super::widgets::{heading, row};

pub struct Saving {
    name: String,
    /// A name that is taken, and that the user has yet to agree to replace.
    pub unconfirmed: Option<String>,
}

impl Saving {
    pub fn new() -> Self {
        Self { name: "my fire".into(), unconfirmed: None }
    }

    pub fn show(&mut self, ui: &mut Ui, wishes: &mut Vec<Wish>) {
        heading(ui, "Among your presets");
        row(ui, "Name", "", |ui| {
            ui.add(TextEdit::singleline(&mut self.name).margin(vec2(7.0, 4.0)).desired_width(ui.available_width()))
        });
        let name = file_stem(&self.name);
        // The question is only ever about the name in the field.
        self.unconfirmed.take_if(|asked_about| *asked_about != name);
        let button = main_button("Save preset").min_size(vec2(ui.available_width(), 34.0));
        if ui.add_enabled(!name.is_empty() && self.unconfirmed.is_none(), button).clicked() {
            wishes.push(Wish::Save { name: name.clone(), may_replace: false });
        }
        // Well away from that button, or a double click would answer it.
        if self.unconfirmed.is_some() {
            ui.colored_label(ACCENT, "You have a preset of that name.");
            if ui.button("Replace it").clicked() {
                self.unconfirmed = None;
                wishes.push(Wish::Save { name, may_replace: true });
            }
        }
        heading(ui, "Elsewhere");
        wishes.extend(ui.button("Save as a file…").clicked().then_some(Wish::Pick(Purpose::SavePreset)));
    }
}

/// A name that any system takes, and that names no other folder.
pub fn file_stem(typed: &str) -> String {
    let plain =
        typed.trim().trim_end_matches(".toml").replace(|c: char| c.is_control() || r#"/\:*?"<>|%"#.contains(c), "-");
    plain.trim_start_matches('.').chars().take(80).collect()
}
