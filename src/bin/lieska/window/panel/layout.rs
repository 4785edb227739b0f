//! Where the panel's parts go, and which page it is on.

use std::path::PathBuf;

use egui::{Align, Frame, Layout, Margin, Rect, RichText, ScrollArea, TextEdit, Ui, vec2};
use lieska::Rule;
use lieska::controller::{Action, Command};

use super::colours::Colours;
use super::export::ExportChoice;
use super::presets::Presets;
use super::preview::Preview;
use super::saving::Saving;
use super::theme::{ACCENT, CONTROL, PANEL, QUIET, TEXT, main_button};
use super::view::{View, Wish};
use super::widgets::{Icon, heading, icon};
use super::{fuel, more, rows, sound, timeline};

const WIDTH: f32 = 348.0;
const PRESETS_HEIGHT: f32 = 100.0;
/// A window with less room than this beside the settings shows only the picture there.
const LEAST_STAGE: egui::Vec2 = vec2(380.0, 330.0);

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Home,
    Save,
    Export,
}

pub struct Panel {
    pub is_open: bool,
    pub export: ExportChoice,
    pub saving: Saving,
    /// Work that an earlier run left unsaved.
    pub left_over: Option<PathBuf>,
    page: Page,
    search: String,
    presets: Presets,
    preview: Preview,
    colours: Colours,
}

impl Panel {
    pub fn new(left_over: Option<PathBuf>) -> Self {
        Self {
            is_open: false,
            export: ExportChoice::new(),
            saving: Saving::new(),
            left_over,
            page: Page::Home,
            search: String::new(),
            presets: Presets::default(),
            preview: Preview::default(),
            colours: Colours::default(),
        }
    }

    pub fn is_painting(&self) -> bool {
        self.preview.is_painting
    }

    /// Whether the preview shows what is behind the fire.
    pub fn is_transparent(&self) -> bool {
        self.is_open && self.export.has_alpha()
    }

    pub fn show_over(&mut self, picture: image::DynamicImage) {
        self.preview.set_own(picture);
        self.export.want_alpha();
    }

    pub fn ask_to_save(&mut self) {
        (self.is_open, self.page) = (true, Page::Save);
    }

    pub fn go_home(&mut self) {
        self.page = Page::Home;
    }

    pub fn go_back(&mut self) {
        self.is_open = std::mem::replace(&mut self.page, Page::Home) != Page::Home;
    }

    /// They are loaded again when they next show.
    pub fn forget_textures(&mut self) {
        (self.presets, self.preview.textures) = Default::default();
    }

    /// Returns the picture's place.
    pub fn show(&mut self, ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) -> Rect {
        if !self.is_open {
            return ui.max_rect();
        }
        let fixed = |panel: egui::Panel, size: f32, frame: Frame| {
            panel.exact_size(size).resizable(false).show_separator_line(false).frame(frame)
        };
        let padded = |x: i8, y: i8| Frame::new().inner_margin(Margin::symmetric(x, y));
        fixed(egui::Panel::right("settings"), WIDTH, Frame::new().fill(PANEL))
            .show(ui, |ui| self.settings(ui, view, wishes));
        let mut ruler = None;
        if ui.available_size().min(LEAST_STAGE) == LEAST_STAGE {
            fixed(egui::Panel::top("tools"), 44.0, padded(16, 10)).show(ui, |ui| {
                ui.horizontal(|ui| self.preview.toolbar(ui, view, wishes)).inner.then(|| self.export.want_alpha())
            });
            fixed(egui::Panel::bottom("presets"), PRESETS_HEIGHT, padded(12, 6))
                .show(ui, |ui| self.presets.show(ui, view, wishes));
            let shown = fixed(egui::Panel::bottom("timeline"), timeline::height(view) + 12.0, padded(12, 6))
                .show(ui, |ui| timeline::show(ui, view, wishes));
            ruler = Some(shown.inner);
        }
        let picture = self.preview.show(ui, ui.available_rect_before_wrap().shrink2(vec2(16.0, 2.0)), view, wishes);
        ruler.inspect(|ruler| ruler.paint_playhead(ui.painter(), view));
        picture
    }

    fn settings(&mut self, ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) {
        let frame = Frame::new().inner_margin(Margin::symmetric(16, 10));
        egui::Panel::top("header")
            .resizable(false)
            .frame(frame)
            .show(ui, |ui| ui.horizontal(|ui| self.header(ui, view, wishes)));
        if self.page != Page::Save {
            egui::Panel::bottom("footer").resizable(false).frame(frame).show(ui, |ui| match (self.page, view.export) {
                (Page::Home, None)
                    if ui.add(main_button("Export…").min_size(vec2(ui.available_width(), 34.0))).clicked() =>
                {
                    self.page = Page::Export
                }
                (Page::Home, None) => {}
                _ => self.export.footer(ui, view, wishes),
            });
        }
        ScrollArea::vertical().id_salt(self.page as u8).auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin { left: 16, right: 14, top: 4, bottom: 12 }).show(ui, |ui| {
                match self.page {
                    Page::Home => self.home(ui, view, wishes),
                    Page::Save => self.saving.show(ui, wishes),
                    Page::Export => self.export.show(ui, view, wishes),
                }
            })
        });
    }

    fn header(&mut self, ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) {
        if self.page != Page::Home && icon(ui, Icon::Back, "Back", 24.0, TEXT).clicked() {
            self.go_home();
        }
        let (name, colour) = [("Lieska", ACCENT), ("Save", TEXT), ("Export", TEXT)][self.page as usize];
        ui.label(RichText::new(name).heading().color(colour));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            wishes.extend(
                icon(ui, Icon::Close, "Close the panel", 24.0, QUIET)
                    .clicked()
                    .then(|| Command::Shell(Action::TogglePanel).into()),
            );
            if self.page == Page::Home
                && ui.button(if view.controller.is_unsaved() { "Save •" } else { "Save" }).clicked()
            {
                self.page = Page::Save;
            }
            let [can_undo, can_redo] = view.controller.can_undo_and_redo();
            for (is_enabled, symbol, name, command) in
                [(can_redo, Icon::Redo, "Redo", Command::Redo), (can_undo, Icon::Undo, "Undo", Command::Undo)]
            {
                wishes.extend(
                    ui.add_enabled_ui(is_enabled, |ui| icon(ui, symbol, name, 24.0, TEXT))
                        .inner
                        .clicked()
                        .then(|| command.into()),
                );
            }
        });
    }

    fn home(&mut self, ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) {
        ui.add_space(6.0);
        if let Some(file) = &self.left_over {
            Frame::new().fill(CONTROL).corner_radius(6).inner_margin(8).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label("Unsaved work");
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        wishes.extend(ui.button("Discard").clicked().then(|| Wish::Discard(file.clone())));
                        wishes.extend(ui.add(main_button("Restore")).clicked().then(|| Wish::Restore(file.clone())));
                    })
                })
            });
        }
        let search = TextEdit::singleline(&mut self.search).hint_text("Search all settings").margin(vec2(8.0, 5.0));
        ui.add(search.desired_width(ui.available_width())).accessible_name("Search");
        if !self.search.trim().is_empty() {
            return more::found(ui, &self.search, view, wishes);
        }
        sound::show(ui, view, wishes);
        fuel::show(ui, view, wishes);
        self.colours.show(ui, view, wishes);
        heading(ui, "Flames");
        let size = if view.settings().rule == Rule::Classic {
            ("cooling-strength", "Cooling")
        } else {
            ("flame-size", "Flame size")
        };
        for (key, label) in [size, ("time-scale", "Speed"), ("smoke", "Smoke")] {
            rows::keyed(ui, key, label, view, wishes);
        }
        more::show(ui, view, wishes);
    }
}
