//! The whole picture at the export's aspect, over a background, with handles on the fuel.

use egui::{
    Color32, ColorImage, CursorIcon, PaintCallback, Pos2, Rect, Role, Sense, StrokeKind, TextureHandle, TextureOptions,
    Ui, Vec2, WidgetInfo, pos2, vec2,
};
use lieska::SETTINGS;

use super::presets::texture;
use super::theme::{ACCENT, LINE, QUIET, TEXT};
use super::view::{Purpose, View, Wish};
use super::widgets::{choices, nudges, tile};

const CHECKER: f32 = 12.0;
const HANDLE: f32 = 9.0;
/// How far an arrow key moves the fuel, as a share of the picture.
const NUDGE: f32 = 0.005;
/// A background has at most this many pixels a side.
const LARGEST_BACKDROP: u32 = 2048;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Backdrop {
    #[default]
    Black,
    Checkers,
    White,
    Own,
}

#[derive(Default)]
pub struct Preview {
    pub is_painting: bool,
    pub backdrop: Backdrop,
    own: Option<image::DynamicImage>,
    /// The checkers, and the user's own picture.
    pub textures: [Option<TextureHandle>; 2],
}

impl Preview {
    pub fn set_own(&mut self, picture: image::DynamicImage) {
        let side = picture.width().max(picture.height()).min(LARGEST_BACKDROP);
        (self.own, self.backdrop, self.textures[1]) = (Some(picture.thumbnail(side, side)), Backdrop::Own, None);
    }

    /// Returns whether a background was chosen that only a transparent picture shows.
    pub fn toolbar(&mut self, ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) -> bool {
        let tools = ["Move", "Paint"];
        let tool =
            ui.allocate_ui(vec2(130.0, 24.0), |ui| choices(ui, &tools, 2, tools[usize::from(self.is_painting)])).inner;
        self.is_painting = tool.map_or(self.is_painting, |tool| tool == tools[1]);
        ui.add_space(4.0);
        ui.weak(if self.is_painting {
            "Right drag wipes, the wheel sizes the brush".into()
        } else {
            view.size.to_string().replace('x', " × ")
        });
        let swatches = |ui: &mut Ui| {
            let before = self.backdrop;
            for (backdrop, name) in [
                (Backdrop::Own, "Over your picture"),
                (Backdrop::White, "Over white"),
                (Backdrop::Checkers, "Over checkers"),
                (Backdrop::Black, "Over black"),
            ] {
                let is_current = self.backdrop == backdrop;
                let paint = |painter: &egui::Painter, rect: Rect| self.paint(painter, rect.shrink(1.0), backdrop, 5.0);
                match tile(ui, name, vec2(22.0, 22.0), is_current, paint).on_hover_text(name).clicked() {
                    true if backdrop == Backdrop::Own && (is_current || self.own.is_none()) => {
                        wishes.push(Wish::Pick(Purpose::Backdrop))
                    }
                    true => self.backdrop = backdrop,
                    false => {}
                }
            }
            self.backdrop != before && self.backdrop != Backdrop::Black
        };
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), swatches).inner
    }

    /// Returns the picture's place. What is painted after this lies over the fire.
    pub fn show(&mut self, ui: &mut Ui, room: Rect, view: &View, wishes: &mut Vec<Wish>) -> Rect {
        let (aspect, pixel) = (view.size.aspect(), ui.pixels_per_point().recip());
        let height = room.height().min(room.width() / aspect).max(pixel);
        let on_pixels = |length: Vec2| ((length / pixel).round() * pixel).max(Vec2::splat(pixel));
        let size = on_pixels(vec2(height * aspect, height));
        let picture = Rect::from_min_size(on_pixels(room.center().to_vec2() - 0.5 * size).to_pos2(), size);
        ui.painter().rect_stroke(picture, 0.0, (1.0, LINE), StrokeKind::Outside);
        self.paint(ui.painter(), picture, self.backdrop, CHECKER);
        ui.painter().add(PaintCallback { rect: picture, callback: std::sync::Arc::new(()) });
        if !self.is_painting {
            handles(ui, picture, view, wishes);
        }
        picture
    }

    fn paint(&mut self, painter: &egui::Painter, rect: Rect, backdrop: Backdrop, checker: f32) {
        let ([checkers, own], context) = (&mut self.textures, painter.ctx());
        match (backdrop, &self.own) {
            (Backdrop::Black, _) => _ = painter.rect_filled(rect, 0.0, Color32::BLACK),
            (Backdrop::White, _) => _ = painter.rect_filled(rect, 0.0, Color32::WHITE),
            (Backdrop::Checkers, _) => {
                let squares = || {
                    context.load_texture(
                        "checkers",
                        ColorImage::from_gray([2, 2], &[104, 76, 76, 104]),
                        TextureOptions::NEAREST_REPEAT,
                    )
                };
                painter.image(
                    checkers.get_or_insert_with(squares).id(),
                    rect,
                    Rect::from_min_size(Pos2::ZERO, rect.size() / (2.0 * checker)),
                    Color32::WHITE,
                );
            }
            (Backdrop::Own, Some(picture)) => {
                // It fills the picture, and is cropped.
                let fit = rect.aspect_ratio() * picture.height() as f32 / picture.width() as f32;
                let part = Rect::from_center_size(pos2(0.5, 0.5), vec2(fit.min(1.0), fit.recip().min(1.0)));
                painter.image(own.get_or_insert_with(|| texture(context, picture)).id(), rect, part, Color32::WHITE);
            }
            (Backdrop::Own, None) => {
                _ = painter.text(
                    rect.center(),
                    egui::Align2::CENTER_CENTER,
                    "+",
                    egui::FontId::proportional(15.0),
                    QUIET,
                )
            }
        }
    }
}

/// A drag anywhere moves the fuel, and one of its corners or the wheel scales it.
fn handles(ui: &mut Ui, picture: Rect, view: &View, wishes: &mut Vec<Wish>) {
    let live = if view.scene().keyframes().next().is_some() { view.burning } else { view.scene() };
    let ([left, top, right, bottom], s) = (live.fuel_place(view.size), live.settings());
    let whole = Rect::from_min_max(picture.lerp_inside([left, top]), picture.lerp_inside([right, bottom]));
    let fuel = whole.intersect(picture.shrink(0.5 * HANDLE));
    let mut change = |key: &str, number: f32| {
        let range = SETTINGS.iter().find_map(|one| {
            if let lieska::Kind::Number(range) = &one.kind
                && one.key() == key
            {
                Some(range)
            } else {
                None
            }
        });
        let number =
            range.map_or(0.0, |range| ((f64::from(number) * 1e4).round() / 1e4).clamp(*range.start(), *range.end()));
        wishes.extend(view.change(key, number.into(), number as f32));
    };

    let body = ui
        .interact(picture, ui.make_persistent_id("fuel"), Sense::drag() | Sense::FOCUSABLE)
        .on_hover_and_drag_cursor(CursorIcon::Move);
    body.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Move the fuel"));
    let moved = body.drag_delta() / picture.size() + NUDGE * nudges(ui, &body);
    (moved.x != 0.0).then(|| change("fuel-x", s.fuel_x + moved.x));
    (moved.y != 0.0).then(|| change("fuel-y", s.fuel_y - moved.y));

    let mut scale = if body.hovered() { (ui.input(|input| input.smooth_scroll_delta.y) / 400.0).exp() } else { 1.0 };
    let mut is_active = ui.rect_contains_pointer(picture) || body.dragged() || body.has_focus();
    let corners = [fuel.left_top(), fuel.right_top(), fuel.left_bottom(), fuel.right_bottom()];
    for (index, &corner) in corners.iter().enumerate().filter(|_| fuel.is_positive()) {
        let handle =
            ui.interact(Rect::from_center_size(corner, Vec2::splat(2.0 * HANDLE)), body.id.with(index), Sense::DRAG);
        let handle = handle.on_hover_and_drag_cursor(if index % 3 == 0 {
            CursorIcon::ResizeNwSe
        } else {
            CursorIcon::ResizeNeSw
        });
        if let Some(at) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let reach = |at: Pos2| at.distance(whole.center()).max(HANDLE);
            (scale, is_active) = (reach(at) / reach(at - handle.drag_delta()), true);
        }
    }
    (scale != 1.0).then(|| change("fuel-size", s.fuel_size * scale));
    if is_active && fuel.is_positive() {
        ui.painter().rect_stroke(fuel, 0.0, (1.0, ACCENT), StrokeKind::Middle);
        corners.iter().for_each(|&corner| _ = ui.painter().circle(corner, 0.5 * HANDLE, TEXT, (1.0, Color32::BLACK)));
    }
}
