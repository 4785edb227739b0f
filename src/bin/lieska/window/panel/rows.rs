//! A row for any setting or parameter. Its kind picks its control, so a new setting needs no code here.

use egui::{Color32, DragValue, Popup, PopupCloseBehavior, Slider, SliderClamping, Ui};
use lieska::controller::Command;
use lieska::{Kind, Parameter, SETTINGS, Setting, Value, font_families};

use super::picker;
use super::theme::{ACCENT, QUIET, slim};
use super::view::{Purpose, SAME_TIME, View, Wish, set};
use super::widgets::{Icon, field, icon, menu, row, tile, title};

/// A whole number with more values than this is typed, not slid.
const MAX_SLIDER_STEPS: i64 = 10_000;
const ICON: f32 = 17.0;
const NUMBER_WIDTH: f32 = 46.0;
const FILE_BUTTON: f32 = 50.0;
const SIZES: [&str; 9] =
    ["1280x720", "1920x1080", "2560x1440", "3840x2160", "1080x1920", "1080x1080", "512x512", "256x256", "128x256"];

struct Control<'a> {
    key: &'a str,
    kind: &'a Kind,
    value: Value,
    can_be_keyed: bool,
}

/// The row of the setting with this key, unless that does nothing.
pub fn keyed(ui: &mut Ui, key: &str, label: &str, view: &View, wishes: &mut Vec<Wish>) {
    SETTINGS
        .iter()
        .filter(|setting| setting.key() == key)
        .for_each(|setting| labelled(ui, setting, label, view, wishes));
}

pub fn setting(ui: &mut Ui, setting: &Setting, view: &View, wishes: &mut Vec<Wish>) {
    labelled(ui, setting, &title(&setting.key()), view, wishes);
}

pub fn parameter(ui: &mut Ui, parameter: &Parameter, number: f32, view: &View, wishes: &mut Vec<Wish>) {
    let playing = view.burning.parameters().find(|(one, _)| one.key == parameter.key && view.is_driven(&one.key));
    let number = playing.map_or(number, |(_, number)| number);
    let value = match parameter.kind {
        Kind::Switch => Value::Boolean(number != 0.0),
        Kind::Whole(_) => Value::Integer(number as i64),
        _ => Value::Float(number.into()),
    };
    let control = Control { key: &parameter.key, kind: &parameter.kind, value, can_be_keyed: true };
    row(ui, &title(&parameter.key), &parameter.help, |ui| control.show(ui, view, wishes));
}

fn labelled(ui: &mut Ui, setting: &Setting, label: &str, view: &View, wishes: &mut Vec<Wish>) {
    if !view.scene().uses(setting) {
        return;
    }
    let (key, unit) =
        (setting.key(), if setting.unit.is_empty() { String::new() } else { format!(", in {}", setting.unit) });
    let value =
        if view.is_driven(&key) { setting.value(view.burning.settings()) } else { view.controller.value(setting) };
    let control = Control {
        key: &key,
        kind: &setting.kind,
        value,
        can_be_keyed: setting.dial().is_some() && setting.unit != "s",
    };
    row(ui, label, &format!("{}\n{key}{unit}", setting.help()), |ui| control.show(ui, view, wishes));
}

impl Control<'_> {
    fn show(&self, ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) {
        ui.spacing_mut().item_spacing.x = 3.0;
        let width = ui.available_width() - ICON - 3.0;
        let number = self.value.as_float().or(self.value.as_integer().map(|whole| whole as f64));
        ui.allocate_ui(egui::vec2(width, 22.0), |ui| {
            ui.set_min_width(width);
            match number {
                Some(number) => self.number(ui, number, view, wishes),
                None => wishes.extend(self.other(ui, width)),
            }
        });
        if view.controller.draft().edits.mentions(self.key)
            && icon(ui, Icon::Undo, &format!("Reset {}", self.key), ICON, QUIET).clicked()
        {
            wishes.push(Command::Reset(self.key.into()).into());
        }
    }

    fn number(&self, ui: &mut Ui, mut number: f64, view: &View, wishes: &mut Vec<Wish>) {
        let (range, is_whole) = match self.kind {
            Kind::Number(range) => (range.clone(), false),
            Kind::Whole(range) => (*range.start() as f64..=*range.end() as f64, true),
            _ => return,
        };
        let span = range.end() - range.start();
        let decimals = if is_whole { 0 } else { (2.5 - span.log10()).ceil().clamp(0.0, 6.0) as usize };
        let mut is_changed = false;
        if !is_whole || span < MAX_SLIDER_STEPS as f64 {
            ui.spacing_mut().slider_width = ui.available_width() - NUMBER_WIDTH - ICON - 10.0;
            let is_wide = *range.start() > 0.0 && range.end() / range.start() > 10.0;
            let slider = Slider::new(&mut number, range.clone())
                .logarithmic(is_wide)
                .clamping(SliderClamping::Edits)
                .show_value(false);
            let room = egui::vec2(ui.spacing().slider_width, 22.0);
            let slid = ui.allocate_ui_with_layout(room, egui::Layout::top_down(egui::Align::Min), |ui| {
                slim(ui);
                ui.set_min_size(room);
                ui.add_space(6.5);
                ui.add(if is_whole { slider.step_by(1.0) } else { slider })
            });
            is_changed = slid.inner.changed();
            ui.add_space(3.0);
        }
        ui.spacing_mut().button_padding.x = 2.0;
        let typed =
            DragValue::new(&mut number).range(range).clamp_existing_to_range(false).speed((span / 300.0).min(1.0));
        let typed =
            typed.custom_formatter(|number, _| format!("{:.*}", decimals.min(2 + usize::from(span < 1.0) * 4), number));
        if ui.add(typed.update_while_editing(false)).accessible_name(format!("{} value", self.key)).changed()
            || is_changed
        {
            let value = if is_whole {
                Value::Integer(number.round() as i64)
            } else {
                Value::Float((number * 1e6).round() / 1e6)
            };
            wishes.extend(view.change(self.key, value, number as f32));
        }
        if self.can_be_keyed {
            let keyframes = view.keyframes(self.key);
            let here =
                keyframes.iter().flatten().position(|keyframe| (keyframe.time - view.playhead()).abs() < SAME_TIME);
            let colour = if keyframes.is_some() { ACCENT } else { QUIET };
            if icon(ui, Icon::Keyframe(here.is_some()), &format!("Keyframe for {}", self.key), ICON, colour).clicked() {
                wishes.extend(here.map_or_else(
                    || view.key(self.key, number as f32),
                    |index| Vec::from_iter(view.unkey(self.key, index)),
                ));
            }
        }
    }

    fn other(&self, ui: &mut Ui, width: f32) -> Option<Wish> {
        let (key, word) = (self.key, self.value.as_str().unwrap_or_default());
        let owned = |names: &[&str]| names.iter().map(|&name| name.into()).collect::<Vec<String>>();
        let chosen = match self.kind {
            Kind::Switch => {
                let mut is_on = self.value.as_bool()?;
                return ui.checkbox(&mut is_on, "").changed().then(|| set(key, is_on));
            }
            Kind::Choice(words) => menu(ui, key, width, word, || owned(words)),
            Kind::Size => {
                field(ui, key, width - 75.0, word, "", false).or(menu(ui, key, 72.0, "Usual", || owned(&SIZES)))
            }
            Kind::Colour => colour(ui, word),
            Kind::Source(built_ins) => {
                let width = width - FILE_BUTTON - 3.0;
                let chosen = match built_ins {
                    Some(built_ins) => menu(ui, key, width, word, || owned(&built_ins.names())),
                    None if key == "font" => font(ui, width, word),
                    None => field(ui, key, width, word, "none", false),
                };
                let is_asked = ui
                    .add_sized([FILE_BUTTON, 22.0], egui::Button::new("File…"))
                    .accessible_name(format!("File for {key}"))
                    .clicked();
                return if is_asked {
                    Some(Wish::Pick(Purpose::Setting(key.into())))
                } else {
                    chosen.map(|name| set(key, name))
                };
            }
            Kind::Strokes => ui.add_enabled(!word.is_empty(), egui::Button::new("Wipe")).clicked().then(String::new),
            Kind::Rectangle => field(ui, key, width, word, "x,y,width,height", false),
            _ => field(ui, key, width, word, "", true),
        };
        chosen.map(|word| set(key, word))
    }
}

fn font(ui: &mut Ui, width: f32, current: &str) -> Option<String> {
    let context = ui.ctx().clone();
    let families =
        || context.data_mut(|data| data.get_temp_mut_or_insert_with(egui::Id::unique("fonts"), font_families).clone());
    menu(ui, "font", width, if current.is_empty() { "DejaVu Sans" } else { current }, families)
}

/// Empty is no colour of its own.
fn colour(ui: &mut Ui, current: &str) -> Option<String> {
    let mut has_one = !current.is_empty();
    if ui.checkbox(&mut has_one, "").changed() {
        return Some(if has_one { "#ffffff" } else { "" }.into());
    }
    let mut colour @ [r, g, b, _] = colorgrad::Color::from_html(current).ok()?.to_rgba8();
    let swatch = tile(ui, current, egui::vec2(60.0, 20.0), false, |painter, rect| {
        _ = painter.rect_filled(rect, 4.0, Color32::from_rgb(r, g, b))
    });
    let popup = Popup::from_toggle_button_response(&swatch).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| picker::show(ui, &mut colour))?.inner.then(|| picker::code(colour))
}
