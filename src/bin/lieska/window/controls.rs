//! The panel's controls. A setting's kind picks its control, so a new setting needs no code here.

use egui::{Color32, ComboBox, Mesh, Response, Sense, Slider, StrokeKind, TextEdit, Ui, lerp, pos2, vec2};
use lieska::controller::Command;
use lieska::{Catalogue, Kind, Palette, Value};

pub const CONTROL_WIDTH: f32 = 208.0;
/// A whole number with more values than this is typed, not slid.
const MAX_SLIDER_STEPS: i64 = 10_000;

/// One labelled row of a grid.
pub fn row(ui: &mut Ui, key: &str, help: &str, kind: &Kind, value: &Value) -> Option<Command> {
    let label = ui.label(key.replace('-', " "));
    if !help.is_empty() {
        label.on_hover_text(help);
    }
    let changed = control(ui, key, kind, value);
    ui.end_row();
    changed.map(|value| Command::Set(key.into(), value))
}

/// The new value, if the user has changed it.
fn control(ui: &mut Ui, key: &str, kind: &Kind, value: &Value) -> Option<Value> {
    let word = value.as_str().unwrap_or_default();
    let owned = |names: &[&str]| names.iter().map(|&name| name.into()).collect::<Vec<String>>();
    match kind {
        Kind::Number(range) => {
            let mut number = value.as_float()?;
            let is_wide = *range.start() > 0.0 && range.end() / range.start() > 10.0;
            let slider =
                Slider::new(&mut number, range.clone()).logarithmic(is_wide).clamping(egui::SliderClamping::Edits);
            let slider = slider.custom_formatter(|number, _| format!("{}", (number * 1e5).round() / 1e5));
            ui.add(slider).changed().then(|| number.into())
        }
        Kind::Whole(range) => {
            let mut whole = value.as_integer()?;
            let response = match range.end() - range.start() {
                ..MAX_SLIDER_STEPS => ui.add(Slider::new(&mut whole, range.clone())),
                _ => ui.add(egui::DragValue::new(&mut whole).range(range.clone())),
            };
            response.changed().then(|| whole.into())
        }
        Kind::Switch => {
            let mut is_on = value.as_bool()?;
            ui.checkbox(&mut is_on, "").changed().then(|| is_on.into())
        }
        Kind::Choice(words) => picker(ui, key, word, &owned(words), None).map(Value::from),
        Kind::Source(Some(set)) => {
            let both = |ui: &mut Ui| picker(ui, key, word, &owned(&set.names()), None).or(text(ui, key, word, ""));
            ui.vertical(both).inner.map(Value::from)
        }
        Kind::Source(None) => text(ui, key, word, "built in").map(Value::from),
        Kind::Size | Kind::Rectangle | Kind::Colour | Kind::Text => text(ui, key, word, "").map(Value::from),
    }
}

pub fn picker(ui: &mut Ui, id: &str, current: &str, names: &[String], set: Option<Catalogue>) -> Option<String> {
    let list = |ui: &mut Ui| {
        let mut picked = None;
        for name in names {
            let mut entry = ui.selectable_label(name.eq_ignore_ascii_case(current), name);
            if let Some(summary) = set.map(|set| set.summary(name)).filter(|summary| !summary.is_empty()) {
                entry = entry.on_hover_text(summary);
            }
            picked = picked.or(entry.clicked().then(|| name.clone()));
        }
        picked
    };
    let menu = ComboBox::from_id_salt(id).selected_text(current).width(CONTROL_WIDTH).height(420.0).truncate();
    let size = vec2(CONTROL_WIDTH, ui.spacing().interact_size.y);
    ui.allocate_ui(size, |ui| menu.show_ui(ui, list).inner.flatten()).inner
}

/// What is typed counts once the field is left, since half a file's name is an error.
pub fn text(ui: &mut Ui, key: &str, current: &str, hint: &str) -> Option<String> {
    let (id, current) = (egui::Id::unique(("text", key)), current.replace('\n', "\\n"));
    let mut draft = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or(current.clone());
    let response = ui.add(TextEdit::singleline(&mut draft).hint_text(hint).desired_width(CONTROL_WIDTH - 8.0));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft.clone()));
    }
    (response.lost_focus() && draft != current).then_some(draft)
}

/// A button that shows a palette.
pub fn strip(ui: &mut Ui, palette: Option<&Palette>, is_current: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2((CONTROL_WIDTH - 8.0) / 3.0, 16.0), Sense::click());
    let mut mesh = Mesh::default();
    let entries = palette.map(|palette| palette.premultiplied(false, false));
    for (entry, &[r, g, b, _]) in entries.iter().flatten().enumerate().step_by(15) {
        let (x, first) = (lerp(rect.x_range(), entry as f32 / 255.0), mesh.vertices.len() as u32);
        mesh.colored_vertex(pos2(x, rect.top()), Color32::from_rgb(r, g, b));
        mesh.colored_vertex(pos2(x, rect.bottom()), Color32::from_rgb(r, g, b));
        if first > 0 {
            mesh.add_triangle(first - 2, first - 1, first);
            mesh.add_triangle(first - 1, first, first + 1);
        }
    }
    ui.painter().add(mesh);
    let outline = if is_current || response.hovered() { Color32::WHITE } else { Color32::from_gray(60) };
    ui.painter().rect_stroke(rect, 2.0, (1.0, outline), StrokeKind::Outside);
    response
}
