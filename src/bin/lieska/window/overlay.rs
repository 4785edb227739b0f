//! Everything that is drawn over the fire: notices, errors and the panel. With none of them
//! showing, egui does not run at all.

use std::time::{Duration, Instant};

use egui::{Align2, Color32, Context, RichText, Stroke, ViewportId};
use egui_wgpu::RendererOptions;
use lieska::controller::Command;
use lieska::{Gpu, Size, wgpu};
use winit::event::WindowEvent;
use winit::window::Window;

use super::display::Display;
use super::panel::{self, Panel, View};
use crate::report::say;

const HINT: &str = "Tab: settings     Arrows: flows and presets     Drag: paint fire";
const NOTICE_TIME: Duration = Duration::from_millis(3500);
const WARNING_TIME: Duration = Duration::from_secs(8);
const BRUSH_TIME: Duration = Duration::from_millis(900);
const FADE_TIME: Duration = Duration::from_millis(600);
const ERROR_COLOUR: Color32 = Color32::from_rgb(255, 150, 140);

pub struct Overlay {
    pub panel: Panel,
    input: egui_winit::State,
    renderer: egui_wgpu::Renderer,
    notice: Option<(RichText, Instant)>,
    errors: Vec<String>,
    /// The brush's place and radius in picture heights, and when its ring goes.
    brush: Option<([f32; 2], f32, Instant)>,
    prepared: Option<(Vec<egui::ClippedPrimitive>, egui_wgpu::ScreenDescriptor)>,
    frames_until_hint: Option<u32>,
}

impl Overlay {
    pub fn new(window: &Window, display: &Display, with_hint: bool) -> Self {
        let (context, device) = (Context::default(), &display.gpu.device);
        panel::style(&context);
        let max_side = Some(device.limits().max_texture_dimension_2d as usize);
        Self {
            panel: Panel::new(),
            input: egui_winit::State::new(context, ViewportId::ROOT, window, None, None, max_side),
            renderer: egui_wgpu::Renderer::new(
                device,
                display.format(),
                RendererOptions { dithering: false, ..Default::default() },
            ),
            notice: None,
            errors: Vec::new(),
            brush: None,
            prepared: None,
            frames_until_hint: with_hint.then_some(1),
        }
    }

    pub fn handle(&mut self, window: &Window, event: &WindowEvent) {
        let _ = self.input.on_window_event(window, event);
    }

    /// The width of the open panel.
    pub fn covered_pixels(&self) -> u32 {
        if self.panel.is_open { (panel::WIDTH * self.input.egui_ctx().pixels_per_point()) as u32 } else { 0 }
    }

    pub fn takes_keys(&self) -> bool {
        self.panel.is_open && self.input.egui_ctx().egui_wants_keyboard_input()
    }

    pub fn has_open_menu(&self) -> bool {
        self.panel.is_open && egui::Popup::is_any_open(self.input.egui_ctx())
    }

    /// Shows a line for a while, in the window only.
    pub fn tell_quietly(&mut self, text: String) {
        self.notice = Some((RichText::new(text).color(Color32::WHITE), Instant::now() + NOTICE_TIME));
    }

    pub fn tell(&mut self, text: String) {
        say(&text);
        self.tell_quietly(text);
    }

    pub fn warn(&mut self, text: String) {
        say(format_args!("lieska: {text}"));
        self.notice = Some((RichText::new(text).color(ERROR_COLOUR), Instant::now() + WARNING_TIME));
    }

    /// These stay until they are replaced. The terminal hears of each only once.
    pub fn set_errors(&mut self, errors: Vec<String>) {
        errors
            .iter()
            .filter(|error| !self.errors.contains(error))
            .for_each(|error| say(format_args!("lieska: {error}")));
        self.errors = errors;
    }

    pub fn show_brush(&mut self, place: [f32; 2], radius: f32) {
        self.brush = Some((place, radius, Instant::now() + BRUSH_TIME));
    }

    /// Returns what the user asked for, and how soon the overlay needs another frame.
    pub fn prepare(
        &mut self,
        window: &Window,
        Gpu { device, queue, .. }: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        size: Size,
        view: &View,
    ) -> (Vec<Command>, Option<Duration>) {
        let (now, input) = (Instant::now(), self.input.take_egui_input(window));
        // The hint needs fonts and a pipeline, which the first picture should not wait for.
        if self.frames_until_hint == Some(0) {
            self.tell_quietly(HINT.into());
        }
        self.frames_until_hint = self.frames_until_hint.and_then(|frames| frames.checked_sub(1));
        self.notice.take_if(|(_, until)| *until <= now);
        self.brush.take_if(|(.., until)| *until <= now);
        let is_moving = self.notice.is_some() || self.brush.is_some() || view.export.is_some();
        if !(is_moving || self.panel.is_open || !self.errors.is_empty()) {
            self.prepared = None;
            return (Vec::new(), None);
        }

        let (context, mut commands) = (self.input.egui_ctx().clone(), Vec::new());
        let mut output = context.run_ui(input, |ui| {
            self.panel.show(ui, view, &mut commands);
            self.show_messages(ui, view, now);
        });
        self.input.handle_platform_output(window, output.platform_output);
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| self.renderer.update_texture(device, queue, id, change));
        }
        std::mem::take(&mut output.textures_delta.free).iter().for_each(|id| self.renderer.free_texture(id));

        let pixels_per_point = output.pixels_per_point;
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels: [size.width, size.height], pixels_per_point };
        let shapes = context.tessellate(output.shapes, pixels_per_point);
        self.renderer.update_buffers(device, queue, encoder, &shapes, &screen);
        self.prepared = Some((shapes, screen));
        let delay = output.viewport_output.get(&ViewportId::ROOT).map(|viewport| viewport.repaint_delay);
        (
            commands,
            if is_moving { Some(Duration::from_millis(50)) } else { delay.filter(|&delay| delay < WARNING_TIME) },
        )
    }

    /// What the pass is cleared to. The panel has no background of its own, since a software adapter
    /// would take longer to blend one than to draw the fire.
    pub fn background() -> wgpu::Color {
        let [r, g, b, a] = panel::BACKGROUND.to_array().map(|channel| f64::from(channel) / 255.0);
        wgpu::Color { r, g, b, a }
    }

    pub fn render(&self, pass: &mut wgpu::RenderPass<'static>) {
        if let Some((shapes, screen)) = &self.prepared {
            self.renderer.render(pass, shapes, screen);
        }
    }

    fn show_messages(&self, ui: &egui::Ui, view: &View, now: Instant) {
        let opacity = |until: Instant| (until - now).div_duration_f32(FADE_TIME).min(1.0);
        let card = |ui: &mut egui::Ui, text: RichText, opacity: f32| {
            ui.scope(|ui| {
                ui.set_opacity(opacity);
                egui::Frame::new()
                    .fill(panel::BACKGROUND)
                    .corner_radius(8)
                    .inner_margin(10)
                    .show(ui, |ui| ui.label(text));
            });
        };
        let width = ui.available_width() - 48.0;
        egui::Area::new(egui::Id::unique("messages")).anchor(Align2::LEFT_TOP, [14.0, 14.0]).interactable(false).show(
            ui,
            |ui| {
                ui.set_width(width.max(60.0));
                for error in &self.errors {
                    card(ui, RichText::new(error).monospace().color(ERROR_COLOUR), 1.0);
                }
                if let Some(progress) = view.export {
                    let (done, frames) = (progress.position(), progress.length().unwrap_or(0));
                    card(ui, format!("Exporting: {}, {done}/{frames} frames", progress.message()).into(), 1.0);
                }
                if let Some((text, until)) = &self.notice {
                    card(ui, text.clone(), opacity(*until));
                }
            },
        );
        if let Some(([x, y], radius, until)) = self.brush {
            let whole = ui.available_rect_before_wrap();
            let stroke = Stroke::new(1.5, Color32::WHITE.gamma_multiply(opacity(until)));
            ui.painter().circle_stroke(
                whole.center() + egui::vec2(x, -y) * whole.height(),
                radius * whole.height(),
                stroke,
            );
        }
    }
}
