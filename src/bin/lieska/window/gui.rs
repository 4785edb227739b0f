//! Runs egui for the panel and the messages, and draws the fire among them. With neither showing,
//! egui does not run at all.

use std::time::{Duration, Instant};

use egui::epaint::Primitive;
use egui::{Context, Rect, ViewportId, pos2, vec2};
use egui_wgpu::{RendererOptions, ScreenDescriptor};
use lieska::controller::{Action, Command};
use lieska::{Fire, Gpu, Size, wgpu};
use winit::event::WindowEvent;
use winit::window::Window;

use super::display::Display;
use super::messages::Messages;
use super::panel::{Panel, View, Wish, theme};
use super::underlay::Underlay;

const FADING_FRAME: Duration = Duration::from_millis(50);
/// egui asks for a frame after some such time when it needs none.
const NEVER: Duration = Duration::from_secs(8);

pub struct Gui {
    pub messages: Messages,
    /// Where the fire is, in pixels.
    pub picture: Rect,
    input: egui_winit::State,
    renderer: egui_wgpu::Renderer,
    underlay: Underlay,
    over: Option<(Vec<egui::ClippedPrimitive>, ScreenDescriptor)>,
}

impl Gui {
    pub fn new(display: &Display) -> Self {
        let (context, device, format) = (Context::default(), &display.gpu.device, display.format());
        theme::apply(&context);
        let max_side = Some(device.limits().max_texture_dimension_2d as usize);
        Self {
            messages: Messages::default(),
            picture: whole(display.size()),
            input: egui_winit::State::new(context, ViewportId::ROOT, &*display.window, None, None, max_side),
            renderer: egui_wgpu::Renderer::new(
                device,
                format,
                RendererOptions { dithering: false, ..Default::default() },
            ),
            underlay: Underlay::new(device, format),
            over: None,
        }
    }

    pub fn handle(&mut self, window: &Window, event: &WindowEvent) {
        let _ = self.input.on_window_event(window, event);
    }

    pub fn context(&self) -> &Context {
        self.input.egui_ctx()
    }

    /// Whether a press at this pixel is the panel's or a button's, and so starts no stroke.
    pub fn takes_pointer(&self, panel: &Panel, [x, y]: [f32; 2]) -> bool {
        let is_on_button =
            self.messages.button.is_some_and(|rect| rect.contains(pos2(x, y) / self.context().pixels_per_point()));
        let is_busy = panel.is_open && (!panel.is_painting() || egui::Popup::is_any_open(self.context()));
        is_on_button || is_busy || !self.picture.contains(pos2(x, y))
    }

    /// Returns what the user asked for, and how soon it needs another frame.
    pub fn prepare(
        &mut self,
        Display { window, gpu: gpu @ Gpu { device, queue, .. }, .. }: &Display,
        encoder: &mut wgpu::CommandEncoder,
        size: Size,
        (panel, view): (&mut Panel, &View),
    ) -> (Vec<Wish>, Option<Duration>) {
        let (now, input) = (Instant::now(), self.input.take_egui_input(window));
        let (shows, fades) = self.messages.age(now);
        (self.picture, self.over) = (whole(size), None);
        if !panel.is_open {
            self.underlay.forget();
            if !shows && view.export.is_none() {
                return (Vec::new(), None);
            }
        }

        let (context, mut wishes) = (self.context().clone(), Vec::new());
        let mut output = context.run_ui(input, |ui| {
            let picture = panel.show(ui, view, &mut wishes);
            if panel.is_open {
                let pixels = picture * ui.pixels_per_point();
                self.picture = Rect::from_min_max(pixels.min.round(), pixels.max.round()).intersect(whole(size));
            }
            let is_pressed = self.messages.show(ui, picture, view, panel.is_open, now);
            wishes.extend(is_pressed.then_some(Command::Shell(Action::TogglePanel).into()));
        });
        self.input.handle_platform_output(window, output.platform_output);
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| self.renderer.update_texture(device, queue, id, change));
            self.underlay.forget();
        }
        std::mem::take(&mut output.textures_delta.free).iter().for_each(|id| self.renderer.free_texture(id));

        let screen =
            ScreenDescriptor { size_in_pixels: [size.width, size.height], pixels_per_point: output.pixels_per_point };
        let mut shapes = context.tessellate(output.shapes, output.pixels_per_point);
        // The preview marks the fire's place among the shapes with a callback.
        if let Some(fire) = shapes.iter().position(|shape| matches!(shape.primitive, Primitive::Callback(_))) {
            let under = shapes.drain(..=fire).take(fire).collect();
            let [r, g, b, a] = theme::STAGE.to_array().map(|channel| f64::from(channel) / 255.0);
            self.underlay.update(gpu, &mut self.renderer, under, &screen, wgpu::Color { r, g, b, a });
        }
        self.renderer.update_buffers(device, queue, encoder, &shapes, &screen);
        self.over = Some((shapes, screen));
        let delay = output.viewport_output.get(&ViewportId::ROOT).map(|viewport| viewport.repaint_delay);
        (wishes, if fades || view.export.is_some() { Some(FADING_FRAME) } else { delay.filter(|&delay| delay < NEVER) })
    }

    pub fn draw(
        &self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        fire: &Fire,
    ) {
        let at = self.picture;
        let mut pass = match self.underlay.begin(device, encoder, target) {
            Some(mut pass) if at.is_positive() => {
                pass.set_viewport(at.left(), at.top(), at.width(), at.height(), 0.0, 1.0);
                fire.render(&mut pass);
                pass
            }
            Some(pass) => pass,
            None => fire.render_to(encoder, target).forget_lifetime(),
        };
        if let Some((shapes, screen)) = &self.over {
            self.renderer.render(&mut pass, shapes, screen);
        }
    }
}

fn whole(size: Size) -> Rect {
    Rect::from_min_size(pos2(0.0, 0.0), vec2(size.width as f32, size.height as f32))
}
