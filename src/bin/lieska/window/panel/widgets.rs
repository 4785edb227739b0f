//! The small parts that the panel is made of. Each has a name for the keyboard and for tests.

use egui::{
    Align, Button, Color32, ComboBox, Layout, Mesh, Painter, Pos2, Rect, Response, RichText, Role, Sense, Shape,
    Stroke, StrokeKind,
};
use egui::{EventFilter, Key, TextEdit, Ui, Vec2, WidgetInfo, lerp, pos2, vec2};

use super::theme::{ACCENT, LINE, QUIET, ROW, TEXT};

const LABEL_WIDTH: f32 = 96.0;

#[derive(Clone, Copy)]
pub enum Icon {
    Undo,
    Redo,
    Close,
    Back,
    Onward,
    Play,
    Pause,
    ToStart,
    /// Whether it is filled.
    Keyframe(bool),
}

pub fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(9.0);
    ui.label(RichText::new(title.to_uppercase()).size(11.0).extra_letter_spacing(1.2).color(QUIET));
}

/// `flame-size` becomes "Flame size".
pub fn title(key: &str) -> String {
    let (first, rest) = key.split_at(key.ceil_char_boundary(1));
    first.to_uppercase() + &rest.replace('-', " ")
}

/// The last part of a path.
pub fn short(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// A label, and beside it controls that go by its name.
pub fn row<R>(ui: &mut Ui, label: &str, help: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let line = |ui: &mut Ui| {
        let named =
            ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, ROW - 4.0), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.add(egui::Label::new(label).truncate().show_tooltip_when_elided(help.is_empty()))
            });
        if !help.is_empty() {
            named.inner.on_hover_text(help);
        }
        ui.push_id(label, |ui| ui.name_inputs(label, controls)).inner
    };
    ui.horizontal(line).inner
}

/// Buttons that share the width, so many to a line. Returns the one that was pressed.
pub fn choices<'a>(ui: &mut Ui, labels: &[&'a str], per_line: usize, current: &str) -> Option<&'a str> {
    const GAP: f32 = 3.0;
    let width = ((ui.available_width() + GAP) / per_line as f32 - GAP).floor();
    let line = |ui: &mut Ui, labels: &[&'a str]| {
        let button = |&label: &&'a str| {
            let button = Button::selectable(label.eq_ignore_ascii_case(current), label).frame_when_inactive(true);
            ui.add_sized([width, ROW - 2.0], button).clicked().then_some(label)
        };
        labels.iter().filter_map(button).last()
    };
    let lines = |ui: &mut Ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding.x) = (Vec2::splat(GAP), 2.0);
        labels.chunks(per_line).filter_map(|labels| ui.horizontal(|ui| line(ui, labels)).inner).last()
    };
    ui.vertical(lines).inner
}

pub fn menu(ui: &mut Ui, id: &str, width: f32, current: &str, names: impl FnOnce() -> Vec<String>) -> Option<String> {
    let list = |ui: &mut Ui| {
        let entry = |name: String| {
            ui.selectable_label(name.eq_ignore_ascii_case(current), short(&name)).clicked().then_some(name)
        };
        names().into_iter().filter_map(entry).last()
    };
    let menu = ComboBox::from_id_salt(id).selected_text(short(current)).width(width).height(320.0).truncate();
    ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| menu.show_ui(ui, list).inner.flatten()).inner
}

/// What is typed counts at once if it `is_live`, and otherwise when the field is left.
pub fn field(ui: &mut Ui, key: &str, width: f32, current: &str, hint: &str, is_live: bool) -> Option<String> {
    let (id, current) = (ui.make_persistent_id(("field", key)), current.replace('\n', "\\n"));
    let mut typed = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or(current.clone());
    let response = ui.add(TextEdit::singleline(&mut typed).hint_text(hint).margin(vec2(7.0, 4.0)).desired_width(width));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    }
    let is_ready = response.lost_focus() || (is_live && response.changed() && !typed.trim().is_empty());
    (is_ready && typed != current).then_some(typed)
}

/// Room for a button that draws itself. It gets a ring when it is chosen, pointed at or has the focus.
pub fn tile(ui: &mut Ui, name: &str, size: Vec2, is_current: bool, paint: impl FnOnce(&Painter, Rect)) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, name));
    if ui.is_rect_visible(rect) {
        paint(ui.painter(), rect);
        let ring = if response.has_focus() || response.hovered() {
            (1.5, TEXT)
        } else if is_current {
            (2.0, ACCENT)
        } else {
            (1.0, LINE)
        };
        ui.painter().rect_stroke(rect, 4.0, ring, StrokeKind::Middle);
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response
}

pub fn icon(ui: &mut Ui, icon: Icon, name: &str, size: f32, colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(size, 22.0f32.max(size)), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 4.0, LINE);
    }
    paint_icon(ui.painter(), icon, rect.center(), 0.25 * size, colour);
    response.on_hover_text(name)
}

pub fn paint_icon(painter: &Painter, icon: Icon, centre: Pos2, radius: f32, colour: Color32) {
    let points = |points: &[[f32; 2]]| Vec::from_iter(points.iter().map(|&[x, y]| centre + radius * vec2(x, y)));
    let line = |corners: &[[f32; 2]]| _ = painter.line(points(corners), Stroke::new(1.4, colour));
    let solid = |corners: &[[f32; 2]]| _ = painter.add(Shape::convex_polygon(points(corners), colour, Stroke::NONE));
    let diamond = [[0.0, -1.1], [1.1, 0.0], [0.0, 1.1], [-1.1, 0.0]];
    match icon {
        Icon::Undo | Icon::Redo => {
            let side = if matches!(icon, Icon::Undo) { 1.0 } else { -1.0 };
            let bend = (0..=8)
                .map(|step| (step as f32 * std::f32::consts::FRAC_PI_8).sin_cos())
                .map(|(x, y)| [0.3 + 0.7 * x, 0.25 - 0.7 * y]);
            line(&Vec::from_iter(
                [[-1.0, -0.45]].into_iter().chain(bend).chain([[-0.4, 0.95]]).map(|[x, y]| [side * x, y]),
            ));
            line(&[[-0.4 * side, -1.05], [-side, -0.45], [-0.4 * side, 0.15]]);
        }
        Icon::Close => [-0.8, 0.8].into_iter().for_each(|y| line(&[[-0.8, y], [0.8, -y]])),
        Icon::Back => line(&[[0.4, -0.9], [-0.5, 0.0], [0.4, 0.9]]),
        Icon::Onward => line(&[[-0.4, -0.9], [0.5, 0.0], [-0.4, 0.9]]),
        Icon::Play => solid(&[[-0.7, -1.0], [1.0, 0.0], [-0.7, 1.0]]),
        Icon::Pause => {
            [-0.8, 0.25].into_iter().for_each(|x| solid(&[[x, -0.9], [x + 0.55, -0.9], [x + 0.55, 0.9], [x, 0.9]]))
        }
        Icon::ToStart => {
            line(&[[-0.9, -0.9], [-0.9, 0.9]]);
            solid(&[[0.9, -0.9], [0.9, 0.9], [-0.6, 0.0]]);
        }
        Icon::Keyframe(true) => solid(&diamond),
        Icon::Keyframe(false) => _ = painter.add(Shape::closed_line(points(&diamond), Stroke::new(1.1, colour))),
    }
}

/// Colours from left to right, over black.
pub fn paint_colours(painter: &Painter, rect: Rect, stops: impl IntoIterator<Item = (f32, [u8; 4])>) {
    let mut mesh = Mesh::default();
    for (place, [r, g, b, alpha]) in stops {
        let (x, first) = (lerp(rect.x_range(), place), mesh.vertices.len() as u32);
        let colour = Color32::from_rgba_unmultiplied(r, g, b, alpha);
        for y in [rect.top(), rect.bottom()] {
            mesh.colored_vertex(pos2(x, y), Color32::from_rgb(colour.r(), colour.g(), colour.b()));
        }
        if first > 0 {
            mesh.add_triangle(first - 2, first - 1, first);
            mesh.add_triangle(first - 1, first, first + 1);
        }
    }
    painter.add(mesh);
}

/// How often the arrow keys were pressed, while this has the focus. They then do not move the focus.
pub fn nudges(ui: &Ui, response: &Response) -> Vec2 {
    if !response.has_focus() {
        return Vec2::ZERO;
    }
    let filter = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    let presses = |key: Key| ui.input(|input| input.num_presses(key)) as f32;
    vec2(presses(Key::ArrowRight) - presses(Key::ArrowLeft), presses(Key::ArrowDown) - presses(Key::ArrowUp))
}
