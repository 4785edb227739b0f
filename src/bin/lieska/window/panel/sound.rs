//! The meters, and what the sound moves.

use egui::{Align2, FontId, Rect, Sense, Ui, pos2, vec2};
use lieska::Band;

use super::rows;
use super::theme::{ACCENT, CONTROL, QUIET, TEXT};
use super::view::{View, Wish};
use super::widgets::{heading, row, title};

const HEIGHT: f32 = 44.0;
const LABELS: f32 = 15.0;
/// The room that each band has, to the left of the spectrum.
const BAND_WIDTH: f32 = 31.0;

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) {
    let Some(sound) = view.sound else { return };
    heading(ui, "Sound");
    let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT + LABELS), Sense::hover());
    response.accessible_name(Band::ALL.map(|band| format!("{band} {:.1}", sound.band(band))).join(", "));
    // They change at every frame, so they stay off the layer that is kept from one to the next.
    let moving = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Middle, ui.make_persistent_id("meters")));
    let (moving, floor) = (moving.with_clip_rect(ui.clip_rect()), room.top() + HEIGHT);
    let meter = |left: f32, width: f32, share: f32, colour: egui::Color32| {
        let column = |share: f32| Rect::from_min_max(pos2(left, floor - share * HEIGHT), pos2(left + width, floor));
        ui.painter().rect_filled(column(1.0), 2.0, CONTROL);
        moving.rect_filled(column(share), 2.0, colour);
    };
    let label = |x: f32, text: &str| {
        ui.painter().text(pos2(x, room.bottom()), Align2::CENTER_BOTTOM, text, FontId::proportional(10.0), QUIET)
    };
    for (index, band) in Band::ALL.into_iter().enumerate() {
        let middle = room.left() + (index as f32 + 0.4) * BAND_WIDTH;
        meter(middle - 11.0, 22.0, sound.band(band), if band == Band::Beat { TEXT } else { ACCENT });
        label(middle, &band.to_string());
    }
    let (start, spectrum) = (room.left() + 5.1 * BAND_WIDTH, sound.spectrum());
    let pitch = (room.right() - start) / spectrum.len() as f32;
    for (index, share) in spectrum.into_iter().enumerate() {
        meter(start + index as f32 * pitch, pitch - 1.0, share, ACCENT);
    }
    label(start.midpoint(room.right()), "40 Hz to 16 kHz");

    rows::keyed(ui, "dance", "Dance", view, wishes);
    for (key, reaction) in view.scene().reactions() {
        let [silent, loud] = reaction.ends;
        row(ui, &title(key), "", |ui| ui.weak(format!("{}, from {silent} to {loud}", reaction.band)));
    }
}
