//! The timeline: play, replay, a ruler to scrub on, and a lane of keyframes for each number that has some.

use std::time::Duration;

use egui::{
    Align2, DragValue, FontId, Key, Painter, Popup, Rangef, Rect, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, lerp,
    pos2, remap_clamp, vec2,
};
use lieska::controller::Command;
use lieska::{Easing, Keyframe};

use super::theme::{ACCENT, CONTROL, LINE, QUIET, TEXT};
use super::view::{SAME_TIME, View, Wish, set};
use super::widgets::{Icon, icon, nudges, paint_icon, title};

const LANE: f32 = 18.0;
const LANES_IN_VIEW: f32 = 3.5;
/// The room to the left of the ruler and to its right.
const BESIDE: [f32; 2] = [104.0, 146.0];
/// How far an arrow key moves a keyframe or the playhead, in seconds.
const NUDGE: f64 = 0.05;
const EASINGS: [Easing; 5] = [Easing::Linear, Easing::Ease, Easing::EaseIn, Easing::EaseOut, Easing::Hold];

/// Where time lies on the screen.
#[derive(Clone, Copy)]
pub struct Ruler {
    rect: Rect,
    seconds: f64,
}

pub fn height(view: &View) -> f32 {
    26.0 + LANE * (view.scene().keyframes().count() as f32).min(LANES_IN_VIEW)
}

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) -> Ruler {
    let whole = ui.available_rect_before_wrap();
    let across = Rangef::new(whole.left() + BESIDE[0], (whole.right() - BESIDE[1]).max(whole.left() + BESIDE[0] + 1.0));
    let ruler =
        Ruler { rect: Rect::from_x_y_ranges(across, whole.y_range()), seconds: view.scene().length().as_secs_f64() };
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.horizontal(|ui| {
        let seek = |seconds: f64| Command::Seek(Duration::from_secs_f64(seconds));
        wishes.extend(icon(ui, Icon::ToStart, "Replay", 24.0, TEXT).clicked().then(|| Command::Replay.into()));
        let (symbol, name, command) = match view.controller.is_held() || view.controller.is_paused() {
            true => (Icon::Play, "Play", Command::Play),
            false => (Icon::Pause, "Hold the timeline", seek(view.playhead())),
        };
        wishes.extend(icon(ui, symbol, name, 24.0, TEXT).clicked().then(|| command.into()));
        wishes.extend(ruler.scrub(ui, view).map(|seconds| seek(seconds).into()));
        ui.add_space(across.max + 14.0 - ui.cursor().left());
        length(ui, view, wishes);
    });
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        view.scene().keyframes().for_each(|(key, keyframes)| ruler.lane(ui, key, &keyframes, view, wishes));
    });
    ruler
}

/// The length is the duration of a fire that plays once, and otherwise the time after which it repeats.
fn length(ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) {
    let (s, mut seconds) = (view.settings(), view.scene().length().as_secs_f64());
    let typed = DragValue::new(&mut seconds)
        .range(0.1..=600.0)
        .clamp_existing_to_range(false)
        .speed(0.02)
        .fixed_decimals(1)
        .suffix(" s");
    if ui.add(typed.update_while_editing(false)).accessible_name("Timeline length").changed() {
        let keys = [("duration", s.duration > 0.0), ("repeat", s.repeat > 0.0 || s.duration == 0.0)];
        wishes.extend(keys.into_iter().filter(|&(_, applies)| applies).map(|(key, _)| set(key, seconds)));
    }
    let mut repeats = s.repeat > 0.0;
    wishes.extend(
        ui.checkbox(&mut repeats, "Repeat")
            .changed()
            .then(|| set("repeat", if repeats { seconds.min(600.0) } else { 0.0 })),
    );
}

impl Ruler {
    /// It moves at every frame, so it is painted over the fire's place in the order.
    pub fn paint_playhead(&self, painter: &Painter, view: &View) {
        let x = self.x_of(view.playhead());
        painter.vline(x, self.rect.top() + 6.0..=self.rect.bottom() - 2.0, (1.5, TEXT));
        painter.circle_filled(pos2(x, self.rect.top() + 6.0), 3.5, TEXT);
    }

    fn x_of(&self, seconds: f64) -> f32 {
        lerp(self.rect.x_range(), (seconds / self.seconds).min(1.0) as f32)
    }

    fn time_at(&self, x: f32) -> f64 {
        (f64::from(remap_clamp(x, self.rect.x_range(), 0.0..=1.0)) * self.seconds * 100.0).round() / 100.0
    }

    fn scrub(&self, ui: &Ui, view: &View) -> Option<f64> {
        let rect = self.rect.with_max_y(self.rect.top() + 24.0);
        let response =
            ui.interact(rect.expand2(vec2(6.0, 0.0)), ui.make_persistent_id("ruler"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::slider(true, view.playhead(), "Time"));
        ui.painter().hline(
            rect.x_range(),
            rect.bottom() - 4.0,
            (1.0, if response.has_focus() { ACCENT } else { LINE }),
        );
        let steps = [0.1, 0.5, 1.0, 5.0, 10.0, 60.0, 600.0, 3600.0];
        let step =
            steps.into_iter().find(|step| step / self.seconds * f64::from(rect.width()) > 44.0).unwrap_or(self.seconds);
        for mark in (0..=(self.seconds / step + 1e-6) as u32).map(|index| f64::from(index) * step) {
            ui.painter().vline(self.x_of(mark), rect.bottom() - 8.0..=rect.bottom() - 4.0, (1.0, LINE));
            ui.painter().text(
                pos2(self.x_of(mark), rect.top() + 2.0),
                Align2::CENTER_TOP,
                (mark * 10.0).round() / 10.0,
                FontId::proportional(10.5),
                QUIET,
            );
        }
        let nudged = Some(f64::from(nudges(ui, &response).x)).filter(|&steps| steps != 0.0);
        response
            .interact_pointer_pos()
            .map(|at| self.time_at(at.x))
            .or(nudged.map(|steps| (view.playhead() + NUDGE * steps).clamp(0.0, self.seconds)))
    }

    fn lane(&self, ui: &mut Ui, key: &str, keyframes: &[Keyframe], view: &View, wishes: &mut Vec<Wish>) {
        let (lane, _) = ui.allocate_exact_size(vec2(ui.available_width(), LANE), Sense::hover());
        ui.painter_at(lane.with_max_x(self.rect.left() - 8.0)).text(
            lane.left_center(),
            Align2::LEFT_CENTER,
            title(key),
            FontId::proportional(12.0),
            QUIET,
        );
        ui.painter().hline(self.rect.x_range(), lane.center().y, (2.0, CONTROL));
        for (index, keyframe) in keyframes.iter().enumerate() {
            let centre = pos2(self.x_of(keyframe.time), lane.center().y);
            let response = ui.interact(
                Rect::from_center_size(centre, Vec2::splat(LANE - 2.0)),
                ui.make_persistent_id((key, index)),
                Sense::click_and_drag(),
            );
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{key} keyframe {}", index + 1)));
            paint_icon(
                ui.painter(),
                Icon::Keyframe(true),
                centre,
                4.5,
                if response.hovered() || response.has_focus() { TEXT } else { ACCENT },
            );

            // It stays between its neighbours.
            let earliest = index.checked_sub(1).map_or(0.0, |before| keyframes[before].time + SAME_TIME);
            let latest =
                keyframes.get(index + 1).map_or(self.seconds.max(keyframe.time), |after| after.time - SAME_TIME);
            let dragged = response.interact_pointer_pos().filter(|_| response.dragged()).map(|at| self.time_at(at.x));
            let time = dragged.unwrap_or(keyframe.time + NUDGE * f64::from(nudges(ui, &response).x));
            let mut changed = Keyframe {
                time: if time == keyframe.time { time } else { time.min(latest).max(earliest) },
                ..*keyframe
            };
            let mut goes = response.has_focus() && ui.input(|input| input.key_pressed(Key::Delete));
            Popup::menu(&response).show(|ui| {
                ui.weak(format!("{:.2} at {:.2} s", keyframe.value, keyframe.time));
                EASINGS.into_iter().for_each(|easing| {
                    drop(ui.selectable_value(&mut changed.easing, easing, title(&easing.to_string())))
                });
                ui.separator();
                goes |= ui.button("Remove").clicked();
            });
            wishes.extend(response.clicked().then(|| Command::Seek(Duration::from_secs_f64(keyframe.time)).into()));
            if goes {
                wishes.extend(view.unkey(key, index));
            } else if changed != *keyframe {
                wishes.push(
                    Command::Animate(key.into(), [&keyframes[..index], &[changed], &keyframes[index + 1..]].concat())
                        .into(),
                );
            }
        }
    }
}
