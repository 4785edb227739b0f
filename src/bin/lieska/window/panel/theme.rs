//! The panel's colours, type and spacing.

use egui::style::{HandleShape, ScrollAnimation, ScrollStyle};
use egui::{Atom, Button, Color32, Context, FontId, RichText, Stroke, TextStyle, Ui, vec2};

/// From the back to the front.
pub const STAGE: Color32 = Color32::from_rgb(14, 13, 13);
pub const PANEL: Color32 = Color32::from_rgb(27, 24, 23);
pub const CONTROL: Color32 = Color32::from_rgb(46, 41, 39);
pub const LINE: Color32 = Color32::from_rgb(66, 59, 55);
pub const QUIET: Color32 = Color32::from_rgb(158, 148, 141);
pub const TEXT: Color32 = Color32::from_rgb(232, 225, 219);
pub const ACCENT: Color32 = Color32::from_rgb(255, 146, 54);
pub const ERROR: Color32 = Color32::from_rgb(255, 150, 140);
pub const ROW: f32 = 26.0;

pub fn apply(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        for (text, size) in
            [(TextStyle::Body, 13.5), (TextStyle::Button, 13.5), (TextStyle::Small, 11.5), (TextStyle::Heading, 19.0)]
        {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
            (vec2(6.0, 6.0), vec2(9.0, 4.0), vec2(46.0, 22.0));
        (spacing.slider_rail_height, spacing.scroll) = (4.0, ScrollStyle::thin());
        (style.interaction.selectable_labels, style.always_scroll_the_only_direction) = (false, true);
        // What stands still need not be drawn again.
        (style.animation_time, style.scroll_animation) = (0.0, ScrollAnimation::none());

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, STAGE);
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (Color32::from_rgb(168, 74, 18), Stroke::new(1.0, Color32::WHITE));
        (visuals.slider_trailing_fill, visuals.handle_shape, visuals.weak_text_color) =
            (true, HandleShape::Circle, Some(QUIET));
        (visuals.window_stroke, visuals.indent_has_left_vline, visuals.error_fg_color) =
            (Stroke::new(1.0, LINE), false, ERROR);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, CONTROL);
        widgets.noninteractive.fg_stroke.color = TEXT;
        for (state, fill) in [
            (&mut widgets.inactive, CONTROL),
            (&mut widgets.hovered, LINE),
            (&mut widgets.active, LINE),
            (&mut widgets.open, LINE),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.corner_radius, state.expansion) = (fill, fill, 5.into(), 0.0);
            (state.fg_stroke, state.bg_stroke) = (Stroke::new(1.0, TEXT), Stroke::NONE);
        }
        widgets.active.bg_stroke = Stroke::new(1.0, ACCENT);
    });
}

/// The one thing to do next.
pub fn main_button(label: &str) -> Button<'_> {
    Button::new((Atom::grow(), RichText::new(label).size(15.0).color(Color32::from_rgb(34, 14, 0)), Atom::grow()))
        .fill(ACCENT)
        .corner_radius(7)
}

/// Gives a slider a small, light handle.
pub fn slim(ui: &mut Ui) {
    let style = ui.style_mut();
    style.spacing.interact_size.y = 0.0;
    style.text_styles.insert(TextStyle::Body, FontId::proportional(8.0));
    let widgets = &mut style.visuals.widgets;
    for (state, colour) in
        [(&mut widgets.inactive, TEXT), (&mut widgets.hovered, Color32::WHITE), (&mut widgets.active, ACCENT)]
    {
        (state.fg_stroke, state.bg_fill) = (Stroke::new(3.0, colour), LINE);
    }
}
