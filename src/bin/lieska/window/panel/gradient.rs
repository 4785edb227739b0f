//! The gradient editor. A click on the bar adds a stop, a drag moves one, and a click on one colours or removes it.

use egui::{
    Color32, Popup, PopupCloseBehavior, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, lerp, pos2, remap_clamp, vec2,
};

use super::picker;
use super::theme::{ACCENT, LINE, TEXT};
use super::view::View;
use super::widgets::{nudges, paint_colours};

const BAR: f32 = 22.0;
const HANDLE: f32 = 6.5;
/// How far an arrow key moves a stop.
const NUDGE: f32 = 0.01;

#[derive(Default)]
pub struct Gradient {
    /// In no order, so that each keeps its handle while it passes another.
    stops: Vec<(f32, [u8; 4])>,
    /// The palette that they are.
    palette: String,
}

impl Gradient {
    /// Returns the palette's new stops, if they have changed.
    pub fn show(&mut self, ui: &mut Ui, view: &View) -> Option<String> {
        let (shown, asked) =
            (&view.settings().palette, view.controller.draft().edits.value("palette").and_then(|value| value.as_str()));
        if *shown != self.palette && asked != Some(&self.palette) {
            (self.stops, self.palette) = (view.scene().palette_stops(), shown.clone());
        }
        let before = self.stops.clone();
        let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), BAR + 2.0 * HANDLE + 4.0), Sense::hover());
        let bar = Rect::from_min_size(whole.min, vec2(whole.width(), BAR)).shrink2(vec2(HANDLE, 0.0));
        let response =
            ui.interact(bar, ui.make_persistent_id("gradient"), Sense::click()).on_hover_text("Click to add a colour");
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Add a colour"));
        if response.clicked() {
            let place = response.interact_pointer_pos().map_or(0.5, |at| remap_clamp(at.x, bar.x_range(), 0.0..=1.0));
            self.stops.push((place, self.colour_at(place)));
        }
        paint_colours(
            ui.painter(),
            bar,
            [0.0]
                .into_iter()
                .chain(self.sorted().iter().map(|stop| stop.0))
                .chain([1.0])
                .map(|place| (place, self.colour_at(place))),
        );
        ui.painter().rect_stroke(bar, 2.0, (1.0, if response.has_focus() { TEXT } else { LINE }), StrokeKind::Outside);

        if let Some(removed) = (0..self.stops.len()).filter(|&index| self.handle(ui, bar, index)).last() {
            self.stops.remove(removed);
        }
        (self.stops != before).then(|| {
            let written = |&(place, colour): &(f32, [u8; 4])| {
                format!("{} {}%", picker::code(colour), (place * 1000.0).round() / 10.0)
            };
            self.palette = self.sorted().iter().map(written).collect::<Vec<_>>().join(",");
            self.palette.clone()
        })
    }

    /// Returns whether the stop is to go.
    fn handle(&mut self, ui: &mut Ui, bar: Rect, index: usize) -> bool {
        let (can_go, (place, colour)) = (self.stops.len() > 2, &mut self.stops[index]);
        let centre = pos2(lerp(bar.x_range(), *place), bar.bottom() + HANDLE + 3.0);
        let rect = Rect::from_center_size(centre, vec2(2.0 * HANDLE, 2.0 * HANDLE + 6.0));
        let response = ui.interact(rect, ui.make_persistent_id(("stop", index)), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Colour {}", index + 1)));
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            *place = remap_clamp(at.x, bar.x_range(), 0.0..=1.0);
        }
        *place = (*place + NUDGE * nudges(ui, &response).x).clamp(0.0, 1.0);

        let [r, g, b, _] = *colour;
        let ring = if response.hovered() || response.has_focus() || response.dragged() { ACCENT } else { TEXT };
        ui.painter().vline(centre.x, bar.bottom()..=centre.y, (1.0, ring));
        ui.painter().circle(centre, HANDLE - 1.0, Color32::from_rgb(r, g, b), (1.2, ring));
        let picker = |ui: &mut Ui| {
            picker::show(ui, colour);
            let goes = ui.add_enabled(can_go, egui::Button::new("Remove")).clicked();
            goes.then(|| ui.close()).is_some()
        };
        let shown = Popup::from_toggle_button_response(&response)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(picker);
        shown.is_some_and(|shown| shown.inner)
    }

    fn sorted(&self) -> Vec<(f32, [u8; 4])> {
        let mut stops = self.stops.clone();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        stops
    }

    fn colour_at(&self, place: f32) -> [u8; 4] {
        let stops = self.sorted();
        let after = stops.partition_point(|stop| stop.0 < place).min(stops.len() - 1);
        let ((start, from), (end, to)) = (stops[after.saturating_sub(1)], stops[after]);
        let share = ((place - start) / (end - start).max(1e-6)).clamp(0.0, 1.0);
        std::array::from_fn(|i| lerp(f32::from(from[i])..=f32::from(to[i]), share).round() as u8)
    }
}
