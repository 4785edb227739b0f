//! A colour picker: a square of shades, bars of hues and of opacity, and the colour's code.

use egui::ecolor::HsvaGamma;
use egui::{Color32, Mesh, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::widgets::{field, nudges};

const WIDTH: f32 = 208.0;
/// A plane's colours are exact at this many points along each side.
const STEPS: u32 = 12;
const NUDGE: f32 = 0.02;

/// Straight RGBA. Returns whether it has changed.
pub fn show(ui: &mut Ui, colour: &mut [u8; 4]) -> bool {
    // Black and grey have a hue here, which their bytes would lose.
    let (id, before) = (ui.make_persistent_id("picked"), *colour);
    let known = ui.data(|data| data.get_temp::<HsvaGamma>(id)).filter(|&known| bytes(known) == before);
    let start = known.unwrap_or(HsvaGamma {
        a: f32::from(before[3]) / 255.0,
        ..Color32::from_rgb(before[0], before[1], before[2]).into()
    });
    let solid = HsvaGamma { a: 1.0, ..start };
    let shade =
        plane(ui, "Shade", 130.0, vec2(start.s, 1.0 - start.v), |at| HsvaGamma { s: at.x, v: 1.0 - at.y, ..solid });
    let hue = plane(ui, "Hue", 14.0, vec2(start.h, 0.5), |at| HsvaGamma { h: at.x, s: 1.0, v: 1.0, a: 1.0 });
    let opacity = plane(ui, "Opacity", 14.0, vec2(start.a, 0.5), |at| HsvaGamma { a: at.x, ..start });
    let picked = HsvaGamma { h: hue.map_or(start.h, |at| at.x), a: opacity.map_or(start.a, |at| at.x), ..start };
    let picked = shade.map_or(picked, |at| HsvaGamma { s: at.x, v: 1.0 - at.y, ..picked });
    if picked != start {
        *colour = bytes(picked);
        ui.data_mut(|data| data.insert_temp(id, picked));
    }
    let typed = ui.name_inputs("Colour code", |ui| field(ui, "code", WIDTH, &code(*colour), "", false));
    *colour = typed.and_then(|typed| colorgrad::Color::from_html(typed).ok()).map_or(*colour, |typed| typed.to_rgba8());
    *colour != before
}

/// As in CSS.
pub fn code([r, g, b, alpha]: [u8; 4]) -> String {
    format!("#{r:02x}{g:02x}{b:02x}{}", if alpha < 255 { format!("{alpha:02x}") } else { String::new() })
}

fn bytes(colour: HsvaGamma) -> [u8; 4] {
    let solid = Color32::from(HsvaGamma { a: 1.0, ..colour });
    [solid.r(), solid.g(), solid.b(), (colour.a * 255.0).round() as u8]
}

/// Places are in fractions of it. Returns the one that was picked.
fn plane(ui: &mut Ui, name: &str, height: f32, current: Vec2, colour_at: impl Fn(Vec2) -> HsvaGamma) -> Option<Vec2> {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, name));
    let mut mesh = Mesh::default();
    for (column, row) in lieska::Size::new(STEPS + 1, STEPS + 1).points() {
        let (at, index) = (vec2(column as f32, row as f32) / STEPS as f32, mesh.vertices.len() as u32);
        mesh.colored_vertex(rect.lerp_inside(at), colour_at(at).into());
        if column > 0 && row > 0 {
            mesh.add_triangle(index, index - 1, index - STEPS - 1);
            mesh.add_triangle(index - 1, index - STEPS - 1, index - STEPS - 2);
        }
    }
    ui.painter().add(mesh);
    ui.painter().circle_stroke(rect.lerp_inside(current), 5.5, (3.5, Color32::from_black_alpha(150)));
    ui.painter().circle_stroke(
        rect.lerp_inside(current),
        6.0,
        (if response.has_focus() { 3.0 } else { 1.8 }, Color32::WHITE),
    );
    let nudged = Some(nudges(ui, &response)).filter(|&steps| steps != Vec2::ZERO).map(|steps| current + NUDGE * steps);
    let pointed = response.interact_pointer_pos().map(|at| (at - rect.min) / rect.size());
    pointed.or(nudged).map(|at| at.clamp(Vec2::ZERO, Vec2::splat(1.0)))
}
