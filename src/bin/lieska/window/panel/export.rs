//! The export page. It fills in the command line's own options.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use bytesize::ByteSize;
use egui::{DragValue, ProgressBar, TextEdit, Ui, vec2};
use lieska::Scene;
use lieska::controller::{Action, Command};
use lieska::export::Rate;

use super::rows;
use super::saving::file_stem;
use super::theme::{ACCENT, ERROR, main_button};
use super::view::{Purpose, View, Wish};
use super::widgets::{choices, field, heading, menu, row, short, title};
use crate::cli::ExportOptions;
use crate::render::{Plan, has_ffmpeg};

/// Each with the end of its file's name, and what it is for.
const FORMATS: [[&str; 3]; 9] = [
    ["WebM", ".webm", "For OBS and the web."],
    ["MOV", ".mov", "ProRes 4444, for Premiere and Resolve."],
    ["MP4", ".mp4", "Plays anywhere, and is never transparent."],
    ["GIF", ".gif", "For chat. Its edges are hard."],
    ["WebP", ".webp", "For chat and the web, with soft edges."],
    ["APNG", ".apng", "An animation with exact colours."],
    ["Still", ".png", "One PNG."],
    ["Frames", "-%04d.png", "A numbered PNG for each frame."],
    ["Sheet", ".png", "A sprite sheet for games, with its JSON."],
];
const PLAYS: [&str; 4] = ["Loop", "Once", "3 parts", "Plain"];
const RATES: [&str; 8] = ["auto", "23.976", "24", "25", "29.97", "30", "50", "60"];

pub struct ExportChoice {
    format: &'static str,
    /// `None` follows the scene, here and below.
    play: Option<&'static str>,
    seconds: Option<f64>,
    rate: Option<Rate>,
    warmup: Option<u32>,
    pub is_transparent: bool,
    is_premultiplied: bool,
    is_heat: bool,
    grid: [u32; 2],
    extrude: u32,
    max_size: Option<ByteSize>,
    name: String,
    pub folder: PathBuf,
    /// How the last export went, or what is wrong with the last thing typed.
    pub outcome: Option<String>,
}

impl ExportChoice {
    pub fn new() -> Self {
        Self {
            format: if has_ffmpeg() { "WebM" } else { "APNG" },
            play: None,
            seconds: None,
            rate: None,
            warmup: None,
            is_transparent: true,
            is_premultiplied: false,
            is_heat: false,
            grid: [8, 4],
            extrude: 0,
            max_size: None,
            name: "lieska".into(),
            folder: PathBuf::new(),
            outcome: None,
        }
    }

    pub fn has_alpha(&self) -> bool {
        self.is_transparent && self.format != "MP4" && !self.is_heat
    }

    /// Picks a format that has alpha, if need be.
    pub fn want_alpha(&mut self) {
        (self.is_transparent, self.is_heat, self.format) =
            (true, false, if self.format == "MP4" { "WebM" } else { self.format });
    }

    /// With a name that no file has yet.
    pub fn options(&self, scene: &Scene) -> ExportOptions {
        let (stem, taken) =
            (file_stem(&self.name), Path::new(".").join(&self.folder).read_dir().into_iter().flatten().flatten());
        let taken: Vec<String> = taken.map(|entry| entry.file_name().to_string_lossy().to_lowercase()).collect();
        let is_free = |stem: &String| {
            !taken
                .iter()
                .any(|name| name.strip_prefix(&stem.to_lowercase()).is_some_and(|rest| rest.starts_with(['.', '-'])))
        };
        let stem = (1u64..).map(|number| format!("{stem}-{number}")).find(is_free).unwrap_or_default();
        self.named(scene, &stem)
    }

    fn named(&self, scene: &Scene, stem: &str) -> ExportOptions {
        let (play, is_still) = (self.play(scene), self.format == "Still");
        ExportOptions {
            output: self.folder.join(format!("{stem}{}", self.entry()[1])),
            frames: None,
            seconds: self.seconds.filter(|_| !is_still),
            fps: self.rate.filter(|_| !(is_still || (self.format == "Sheet" && self.seconds.is_some()))),
            warmup: self.warmup.filter(|_| ["Loop", "Plain"].contains(&play)),
            heat: self.is_heat,
            looping: play == "Loop",
            once: play == "Once",
            parts: play == "3 parts",
            alpha: self.has_alpha() && !self.is_premultiplied,
            premultiplied: self.has_alpha() && self.is_premultiplied,
            sheet: format!("{}x{}", self.grid[0], self.grid[1]).parse().ok().filter(|_| self.format == "Sheet"),
            extrude: self.extrude,
            max_size: self.max_size.filter(|_| self.can_be_fitted(scene)),
        }
    }

    fn can_be_fitted(&self, scene: &Scene) -> bool {
        ["GIF", "WebP"].contains(&self.format) && self.play(scene) != "3 parts"
    }

    fn entry(&self) -> [&'static str; 3] {
        FORMATS.into_iter().find(|[format, ..]| *format == self.format).unwrap_or(FORMATS[0])
    }

    fn play(&self, scene: &Scene) -> &'static str {
        let has_timing =
            scene.clip().is_some() || (scene.keyframes().next().is_some() && scene.settings().repeat == 0.0);
        match self.play {
            _ if self.format == "Still" => "Plain",
            Some(play) if play != "3 parts" || self.format != "Sheet" => play,
            _ if scene.settings().duration > 0.0 => "Once",
            _ if has_timing => "Plain",
            _ => "Loop",
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) {
        heading(ui, "Format");
        self.format = choices(ui, &FORMATS.map(|[format, ..]| format), 5, self.format).unwrap_or(self.format);
        ui.weak(self.entry()[2]);
        let mut has_alpha = self.has_alpha();
        if row(ui, "Transparent", "", |ui| ui.checkbox(&mut has_alpha, "")).changed() {
            if has_alpha { self.want_alpha() } else { self.is_transparent = false }
        }
        rows::keyed(ui, "size", "Size", view, wishes);
        if self.format == "Sheet" {
            row(ui, "Cells", "Columns and rows.", |ui| {
                self.grid.iter_mut().for_each(|count| drop(ui.add(DragValue::new(count).range(1..=1000).speed(0.1))))
            });
            row(ui, "Border", "Pixels of its own edge round each cell.", |ui| {
                ui.add(DragValue::new(&mut self.extrude).range(0..=64).speed(0.1))
            });
        }
        if self.can_be_fitted(view.scene()) {
            let current = self.max_size.map(|limit| limit.display().si().to_string()).unwrap_or_default();
            let typed = row(ui, "At most", "The rate, the quality and at last the size are lowered to fit.", |ui| {
                field(ui, "max-size", ui.available_width(), &current, "such as 128 KB", false)
            });
            read(typed, &mut self.max_size, &mut self.outcome, "a size, such as 128 KB");
        }
        if self.format != "Still" {
            self.timing(ui, view.scene());
        }

        heading(ui, "File");
        row(ui, "Name", "A number is added, so no file is ever replaced.", |ui| {
            ui.add(TextEdit::singleline(&mut self.name).margin(vec2(7.0, 4.0)).desired_width(ui.available_width()))
        });
        let folder = std::path::absolute(Path::new(".").join(&self.folder)).unwrap_or_default().display().to_string();
        let button = egui::Button::new(short(folder.trim_end_matches(['/', '.']))).truncate();
        wishes.extend(
            row(ui, "Folder", &folder, |ui| ui.add_sized([ui.available_width(), 22.0], button))
                .clicked()
                .then_some(Wish::Pick(Purpose::ExportFolder)),
        );
        egui::CollapsingHeader::new("For experts").show_unindented(ui, |ui| {
            ui.checkbox(&mut self.is_premultiplied, "Premultiplied alpha");
            ui.checkbox(&mut self.is_heat, "The heat itself, as grey");
            let (mut has_warmup, mut steps) = (self.warmup.is_some(), self.warmup.unwrap_or(120));
            ui.horizontal(|ui| {
                (
                    ui.checkbox(&mut has_warmup, "Steps of warm-up"),
                    ui.add(DragValue::new(&mut steps).range(0..=100_000)).accessible_name("Steps"),
                )
            });
            self.warmup = has_warmup.then_some(steps);
        });
    }

    fn timing(&mut self, ui: &mut Ui, scene: &Scene) {
        heading(ui, "Timing");
        let plays: Vec<&str> = PLAYS.into_iter().filter(|&play| play != "3 parts" || self.format != "Sheet").collect();
        self.play = choices(ui, &plays, plays.len(), self.play(scene)).or(self.play);
        let planned = self.plan(scene).ok().map(|plan| plan.export.timeline);
        let mut seconds =
            self.seconds.or(planned.map(|line| line.rate.time_of(line.frames).as_secs_f64())).unwrap_or(4.0);
        let length = DragValue::new(&mut seconds)
            .range(0.05..=14_400.0)
            .clamp_existing_to_range(false)
            .speed(0.05)
            .max_decimals(2)
            .suffix(" s");
        if row(ui, "Length", "", |ui| ui.add(length)).changed() {
            self.seconds = Some((seconds * 1e3).round() / 1e3);
        }
        let current = self.rate.map_or(RATES[0].into(), |rate| rate.to_string());
        let typed = row(ui, "Frame rate", "", |ui| {
            field(ui, "rate", 60.0, &current, "", false)
                .or(menu(ui, "rates", 72.0, "Usual", || RATES.map(String::from).into()))
        });
        read(typed, &mut self.rate, &mut self.outcome, "a frame rate, such as 30 or 29.97");
    }

    fn plan(&self, scene: &Scene) -> Result<Plan, String> {
        Plan::new(&self.named(scene, "a"), scene, scene.settings().size).map_err(|refusal| refusal.0)
    }

    /// Starts the export, or shows how far it is.
    pub fn footer(&mut self, ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) {
        if let Some(progress) = view.export {
            let (done, frames) = (progress.position(), progress.length().unwrap_or(0));
            ui.weak(format!("{}: {done} of {frames} frames", title(&progress.message())));
            ui.add(ProgressBar::new(done as f32 / frames.max(1) as f32).desired_height(6.0).fill(ACCENT));
            return if ui.add_sized([ui.available_width(), 30.0], egui::Button::new("Cancel")).clicked() {
                progress.abandon()
            };
        }
        let plan = self.plan(view.scene());
        match (&plan, &self.outcome) {
            (Err(refusal), _) => drop(ui.colored_label(ERROR, refusal)),
            (_, Some(outcome)) => drop(ui.small(outcome)),
            (Ok(plan), None) => drop(ui.weak(plan.to_string().rsplit(": ").next().unwrap_or_default())),
        }
        ui.horizontal(|ui| {
            wishes.extend(
                ui.add_enabled(plan.is_ok(), egui::Button::new("Copy as command"))
                    .clicked()
                    .then_some(Wish::CopyCommand),
            );
            wishes
                .extend(ui.button("Show the folder").clicked().then(|| Wish::Open(Path::new(".").join(&self.folder))));
        });
        let button = main_button("Export now").min_size(vec2(ui.available_width(), 34.0));
        wishes.extend(ui.add_enabled(plan.is_ok(), button).clicked().then(|| Command::Shell(Action::Export).into()));
    }
}

/// Nothing or "auto" clears the value. A slip keeps it, and says so.
fn read<T: FromStr>(typed: Option<String>, value: &mut Option<T>, message: &mut Option<String>, wanted: &str) {
    let Some(typed) = typed.as_deref().map(str::trim) else { return };
    let is_cleared = typed.is_empty() || typed.eq_ignore_ascii_case(RATES[0]);
    match (!is_cleared).then(|| typed.parse()).transpose() {
        Ok(parsed) => (*value, *message) = (parsed, None),
        Err(_) => *message = Some(format!("“{typed}” is not {wanted}.")),
    }
}
