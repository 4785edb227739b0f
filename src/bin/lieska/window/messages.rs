//! What shows over the picture for a while: notices, errors, the brush's ring and the way into the panel.

use std::time::{Duration, Instant};

use egui::{Align2, Area, Color32, Id, Rect, RichText, Stroke, Ui, vec2};

use super::panel::{View, theme};
use crate::live::Item;

const NOTICE_TIME: Duration = Duration::from_millis(3500);
const WARNING_TIME: Duration = Duration::from_secs(8);
const BRUSH_TIME: Duration = Duration::from_millis(900);
const BUTTON_TIME: Duration = Duration::from_millis(2500);
const FADE_TIME: Duration = Duration::from_millis(600);
const MARGIN: f32 = 14.0;

#[derive(Default)]
pub struct Messages {
    notice: Option<(RichText, Instant)>,
    errors: Vec<String>,
    /// The brush's place and radius in picture heights, and when its ring goes.
    brush: Option<([f32; 2], f32, Instant)>,
    button_until: Option<Instant>,
    /// Where the button is while it shows.
    pub button: Option<Rect>,
}

impl Messages {
    /// An item shows for a while, and errors until they are fixed.
    pub fn follow(&mut self, item: Option<Item>, errors: &[String]) {
        let notice = item.map(|item| match item {
            Item::Notice(text) => (RichText::new(text).color(Color32::WHITE), Instant::now() + NOTICE_TIME),
            Item::Warning(text) => (styled(&text), Instant::now() + WARNING_TIME),
        });
        (self.notice, self.errors) = (notice.or(self.notice.take()), errors.into());
    }

    pub fn show_brush(&mut self, place: [f32; 2], radius: f32) {
        self.brush = Some((place, radius, Instant::now() + BRUSH_TIME));
    }

    pub fn show_button(&mut self) {
        self.button_until = Some(Instant::now() + BUTTON_TIME);
    }

    /// Lets go of what has had its time. Returns whether anything shows, and whether anything fades.
    pub fn age(&mut self, now: Instant) -> (bool, bool) {
        self.notice.take_if(|(_, until)| *until <= now);
        self.brush.take_if(|(.., until)| *until <= now);
        self.button_until.take_if(|until| *until <= now);
        self.button.take_if(|_| self.button_until.is_none());
        let fades = self.notice.is_some() || self.brush.is_some() || self.button_until.is_some();
        (fades || !self.errors.is_empty(), fades)
    }

    /// Returns whether the button was pressed.
    pub fn show(&mut self, ui: &Ui, picture: Rect, view: &View, is_panel_open: bool, now: Instant) -> bool {
        let opacity = |until: Instant| (until - now).div_duration_f32(FADE_TIME).min(1.0);
        let card = |ui: &mut Ui, text: RichText, opacity: f32| {
            ui.scope(|ui| {
                ui.set_opacity(opacity);
                egui::Frame::new().fill(theme::PANEL).corner_radius(8).inner_margin(10).show(ui, |ui| ui.label(text));
            });
        };
        let area = |name: &str| Area::new(Id::unique(name)).fade_in(false);
        area("messages").fixed_pos(picture.min + vec2(MARGIN, MARGIN)).interactable(false).show(ui, |ui| {
            ui.set_width((picture.width() - 2.0 * MARGIN - 20.0).max(60.0));
            self.errors.iter().for_each(|error| card(ui, styled(error), 1.0));
            if let Some(progress) = view.export.filter(|_| !is_panel_open) {
                let (done, frames) = (progress.position(), progress.length().unwrap_or(0));
                card(ui, format!("Exporting: {}, {done}/{frames} frames", progress.message()).into(), 1.0);
            }
            self.notice.iter().for_each(|(text, until)| card(ui, text.clone(), opacity(*until)));
        });
        if let Some(([x, y], radius, until)) = self.brush {
            let stroke = Stroke::new(1.5, Color32::WHITE.gamma_multiply(opacity(until)));
            ui.painter().circle_stroke(
                picture.center() + vec2(x, -y) * picture.height(),
                radius * picture.height(),
                stroke,
            );
        }
        let pressed = self.button_until.filter(|_| !is_panel_open).map(|until| {
            let button = area("way in").anchor(Align2::RIGHT_TOP, [-MARGIN, MARGIN]).show(ui, |ui| {
                ui.set_opacity(opacity(until));
                ui.add(theme::main_button("Make your own").min_size(vec2(130.0, 34.0)))
            });
            button.inner
        });
        self.button = pressed.as_ref().map(|button| button.rect);
        if pressed.as_ref().is_some_and(|button| button.hovered()) {
            self.show_button();
        }
        pressed.is_some_and(|button| button.clicked())
    }
}

/// A shader's error has a caret, which has to stay under its place.
fn styled(error: &str) -> RichText {
    let text = RichText::new(error).color(theme::ERROR);
    if error.contains('\n') { text.monospace() } else { text }
}
