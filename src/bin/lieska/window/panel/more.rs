//! Everything else, from the settings' own declaration: by group, or by what is searched for.

use egui::{CollapsingHeader, Ui};
use lieska::{Catalogue, SETTINGS, Setting};

use super::rows;
use super::view::{View, Wish};
use super::widgets::{heading, row};

const CONTROLS: [(&str, &str); 19] = [
    ("Tab", "Show or hide this panel"),
    ("Shift+Tab", "Move into it; Esc moves out"),
    ("Ctrl+S", "Save"),
    ("Left, Right", "Change the flow"),
    ("Up, Down", "Change the preset"),
    ("P", "Change the palette"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Drag", "Paint fire"),
    ("Right drag", "Put it out"),
    ("Wheel", "Size the brush"),
    ("Space", "Pause"),
    ("N or .", "Take one step"),
    ("Enter", "Replay"),
    ("R", "Restart"),
    ("S or F12", "Save a screenshot"),
    ("E", "Export"),
    ("F or F11", "Fullscreen"),
    ("F9", "Reset the GPU"),
    ("Q or Esc", "Quit"),
];

pub fn found(ui: &mut Ui, search: &str, view: &View, wishes: &mut Vec<Wish>) {
    let words = search.to_lowercase().replace("color", "colour").replace('-', " ");
    let matches = |about: &str| words.split_whitespace().all(|word| about.to_lowercase().contains(word));
    let top = ui.cursor().top();
    for (parameter, number) in
        view.scene().parameters().filter(|(one, _)| matches(&format!("{} {}", one.key, one.help)))
    {
        rows::parameter(ui, parameter, number, view, wishes);
    }
    // Those that have the words in their names come first.
    let mut settings: Vec<&Setting> =
        SETTINGS.iter().filter(|one| matches(&format!("{} {} {}", one.key(), one.group, one.help()))).collect();
    settings.sort_by_key(|setting| !matches(&setting.key()));
    settings.into_iter().for_each(|setting| rows::setting(ui, setting, view, wishes));
    if ui.cursor().top() == top {
        ui.weak("No setting of this fire matches.");
    }
}

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) {
    heading(ui, "More");
    section(ui, "Shaders", |ui| shaders(ui, view, wishes));
    for group in SETTINGS.chunk_by(|a, b| a.group == b.group) {
        section(ui, group[0].group, |ui| group.iter().for_each(|setting| rows::setting(ui, setting, view, wishes)));
    }
    section(ui, "Keys", |ui| {
        CONTROLS.into_iter().for_each(|(key, meaning)| drop(row(ui, key, "", |ui| ui.weak(meaning))))
    });
}

fn shaders(ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) {
    rows::keyed(ui, "flow", "Flow", view, wishes);
    let flow = &view.settings().flow;
    let (label, wish) = match Catalogue::Flows.text(flow) {
        Ok(_) => ("Edit a copy", Wish::EditFlow),
        Err(_) => ("Open in your editor", Wish::Open(flow.into())),
    };
    wishes.extend(row(ui, "", "", |ui| ui.button(label)).clicked().then_some(wish));
    rows::keyed(ui, "tint", "Tint", view, wishes);
    view.scene().parameters().for_each(|(parameter, number)| rows::parameter(ui, parameter, number, view, wishes));
}

fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(title).show_unindented(ui, |ui| {
        contents(ui);
        ui.add_space(6.0);
    });
}
