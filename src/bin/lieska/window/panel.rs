//! The settings panel: its layout and its look.

use std::collections::HashMap;
use std::path::PathBuf;

use egui::{CollapsingHeader, Color32, Context, Grid, Rect, RichText, Sense, Ui, vec2};
use indicatif::ProgressBar;
use lieska::controller::{Action, Command, Controller, Pace};
use lieska::{Catalogue, Kind, Palette, Preset, SETTINGS, Setting, Value};

use super::controls::{self, CONTROL_WIDTH};
use super::keys::CONTROLS;
use super::saving::LoopChoice;

pub const BACKGROUND: Color32 = Color32::from_rgb(22, 19, 18);
const ACCENT: Color32 = Color32::from_rgb(255, 150, 50);
pub const WIDTH: f32 = 372.0;
const LABEL_WIDTH: f32 = 116.0;
/// Settings that have a picker at the top.
const PICKED: [&str; 2] = ["flow", "palette"];

/// What the panel shows.
pub struct View<'a> {
    pub controller: &'a Controller,
    pub export: Option<&'a ProgressBar>,
}

pub struct Panel {
    pub is_open: bool,
    pub export: LoopChoice,
    /// A preset file that exists already, and that the user has yet to agree to replace.
    pub unconfirmed: Option<PathBuf>,
    file_name: String,
    strips: HashMap<String, Option<Palette>>,
}

pub fn style(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.slider_width = CONTROL_WIDTH - 68.0;
        style.spacing.interact_size.x = 60.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (BACKGROUND, Color32::from_rgb(32, 28, 26));
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (Color32::from_rgb(178, 78, 18), Color32::WHITE);
        visuals.slider_trailing_fill = true;
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_rgb(200, 192, 186);
        let idle = Color32::from_rgb(54, 47, 44);
        (visuals.widgets.inactive.bg_fill, visuals.widgets.inactive.weak_bg_fill) = (idle, idle);
    });
}

impl Panel {
    pub fn new() -> Self {
        let export = LoopChoice { extension: "gif", seconds: 4.0, alpha: false };
        Self { is_open: false, export, unconfirmed: None, file_name: "my-fire.toml".into(), strips: HashMap::new() }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        if !self.is_open {
            return;
        }
        let frame = egui::Frame::new().inner_margin(14);
        egui::Panel::right("panel").exact_size(WIDTH).resizable(false).show_separator_line(false).frame(frame).show(
            ui,
            |ui| {
                ui.label(RichText::new("Lieska").size(22.0).color(ACCENT));
                frame_times(ui, view.controller.pace());
                ui.separator();
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    rows(ui, "pickers", |ui| self.pickers(ui, view, commands));
                    if view.controller.scene().parameters().next().is_some() {
                        section(ui, "Shaders", true, |ui| parameters(ui, view, commands));
                    }
                    for group in SETTINGS.chunk_by(|a, b| a.group == b.group) {
                        section(ui, group[0].group, group[0].group == "Flow", |ui| {
                            let unpicked = group.iter().filter(|setting| !PICKED.contains(&setting.key().as_str()));
                            commands.extend(unpicked.filter_map(|setting| setting_row(ui, setting, view.controller)));
                        });
                    }
                    section(ui, "Save and export", false, |ui| self.saving(ui, view, commands));
                    section(ui, "Keys", false, |ui| {
                        for (key, meaning) in CONTROLS {
                            ui.strong(key);
                            ui.label(meaning);
                            ui.end_row();
                        }
                    });
                });
            },
        );
    }

    fn pickers(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let settings = view.controller.scene().settings();
        let [presets, flows, palettes] =
            &[Catalogue::Presets, Catalogue::Flows, Catalogue::Palettes].map(|set| view.controller.choices(set));
        ui.label("preset");
        commands.extend(
            controls::picker(ui, "preset", &view.controller.draft().base, presets, Some(Catalogue::Presets))
                .map(Command::Preset),
        );
        ui.end_row();
        ui.label("flow");
        let flow = controls::picker(ui, "flow", &settings.flow, flows, Some(Catalogue::Flows));
        commands.extend(flow.map(|name| Command::Set("flow".into(), name.into())));
        ui.end_row();

        ui.label("palette");
        ui.vertical(|ui| {
            let typed = controls::text(ui, "palette", &settings.palette, "a name, a file or colour stops");
            commands.extend(typed.map(|spec| Command::Set("palette".into(), spec.into())));
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for row in palettes.chunks(3) {
                ui.horizontal(|ui| {
                    for name in row {
                        let is_current = name.eq_ignore_ascii_case(&settings.palette);
                        let palette =
                            if is_current { Some(view.controller.scene().palette()) } else { self.strip(name) };
                        if controls::strip(ui, palette, is_current).on_hover_text(name).clicked() {
                            commands.push(Command::Set("palette".into(), name.as_str().into()));
                        }
                    }
                });
            }
        });
        ui.end_row();
    }

    fn strip(&mut self, name: &str) -> Option<&Palette> {
        let load = || {
            let mut preset = Preset::default();
            preset.set("palette", name).and_then(|()| Palette::load(&preset)).ok()
        };
        self.strips.entry(name.into()).or_insert_with(load).as_ref()
    }

    fn saving(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let is_saved = ui.button("Save preset").clicked();
        ui.add(egui::TextEdit::singleline(&mut self.file_name).desired_width(CONTROL_WIDTH - 8.0));
        ui.end_row();
        let name = self.file_name.trim();
        let path =
            PathBuf::from(if name.to_lowercase().ends_with(".toml") { name.into() } else { format!("{name}.toml") });
        // The question is only ever about the name in the field.
        self.unconfirmed.take_if(|asked_about| *asked_about != path);
        commands.extend(is_saved.then_some(Command::Shell(Action::SavePreset { path, may_replace: false })));
        if let Some(path) = self.unconfirmed.clone() {
            ui.colored_label(ACCENT, "That file exists.");
            ui.horizontal(|ui| {
                let (replace, keep) = (ui.button("Replace it").clicked(), ui.button("Keep it").clicked());
                commands.extend(replace.then_some(Command::Shell(Action::SavePreset { path, may_replace: true })));
                self.unconfirmed.take_if(|_| replace || keep);
            });
            ui.end_row();
        }

        if ui.add_enabled(view.export.is_none(), egui::Button::new("Export a loop")).clicked() {
            commands.push(Command::Shell(Action::ExportLoop));
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for extension in ["gif", "apng", "mp4", "webm", "mov"] {
                ui.selectable_value(&mut self.export.extension, extension, extension);
            }
        });
        ui.end_row();
        ui.label("");
        ui.horizontal(|ui| {
            ui.add(egui::DragValue::new(&mut self.export.seconds).range(0.5..=60.0).speed(0.1).suffix(" s"));
            ui.checkbox(&mut self.export.alpha, "transparent");
        });
        ui.end_row();
        commands.extend(ui.button("Screenshot").clicked().then_some(Command::Shell(Action::Screenshot)));
        ui.end_row();
    }
}

fn setting_row(ui: &mut Ui, setting: &Setting, controller: &Controller) -> Option<Command> {
    let unit = if setting.unit.is_empty() { String::new() } else { format!("\nIn {}.", setting.unit) };
    let only = if let [rule] = setting.rules { format!("\nOnly under the {rule} rule.") } else { String::new() };
    let help = format!("{}{unit}{only}", setting.help());
    controls::row(ui, &setting.key(), &help, &setting.kind, &controller.value(setting))
}

fn parameters(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    for (parameter, number) in view.controller.scene().parameters() {
        let value = match parameter.kind {
            Kind::Switch => Value::Boolean(number != 0.0),
            Kind::Whole(_) => Value::Integer(number as i64),
            _ => Value::Float(number.into()),
        };
        commands.extend(controls::row(ui, &parameter.key, &parameter.help, &parameter.kind, &value));
    }
}

fn rows(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui)) {
    Grid::new(id).num_columns(2).min_col_width(LABEL_WIDTH).show(ui, contents);
}

fn section(ui: &mut Ui, title: &str, is_open: bool, contents: impl FnOnce(&mut Ui)) {
    let header = CollapsingHeader::new(RichText::new(title).color(ACCENT)).default_open(is_open);
    header.show_unindented(ui, |ui| rows(ui, title, contents));
}

/// A bar for each recent frame. The graph's full height is a 30th of a second, or more if need be.
fn frame_times(ui: &mut Ui, pace: &Pace) {
    let milliseconds = pace.median_work().as_secs_f32() * 1e3;
    ui.weak(format!("{:.0} frames a second, {milliseconds:.1} ms of work each", pace.frames_per_second()));
    let (graph, _) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    ui.painter().rect_filled(graph, 3.0, ui.visuals().extreme_bg_color);
    let (width, mut bars) = (graph.width() / Pace::HISTORY as f32, egui::Mesh::default());
    for (age, work) in pace.recent_work().enumerate() {
        let size = vec2(
            width,
            (work.as_secs_f32() * 1e3 / (2.0 * milliseconds).max(33.3) * graph.height()).clamp(1.0, graph.height()),
        );
        let corner = graph.right_bottom() - vec2(age as f32 * width, 0.0);
        bars.add_colored_rect(Rect::from_min_max(corner - size, corner), ACCENT.gamma_multiply(0.6));
    }
    ui.painter().add(bars);
}
