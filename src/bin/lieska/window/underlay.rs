//! The part of the panel that lies under the picture. It seldom changes, so it is kept as a texture
//! and copied, which a slow GPU does many times faster than it draws text.

use egui::ClippedPrimitive;
use egui::epaint::Primitive;
use egui_wgpu::{Renderer, ScreenDescriptor};
use lieska::{Gpu, Size, clearing_pass, texture_descriptor, wgpu};

pub struct Underlay {
    blitter: wgpu::util::TextureBlitter,
    format: wgpu::TextureFormat,
    drawn: Option<(wgpu::TextureView, Vec<ClippedPrimitive>)>,
}

impl Underlay {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        Self { blitter: wgpu::util::TextureBlitter::new(device, format), format, drawn: None }
    }

    pub fn forget(&mut self) {
        self.drawn = None;
    }

    /// Draws the shapes over `background`, unless they are those of the last time.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        renderer: &mut Renderer,
        shapes: Vec<ClippedPrimitive>,
        screen: &ScreenDescriptor,
        background: wgpu::Color,
    ) {
        let size = Size::new(screen.size_in_pixels[0], screen.size_in_pixels[1]);
        self.drawn.take_if(|(view, _)| Size::new(view.texture().width(), view.texture().height()) != size);
        let is_same = |(old, new): (&ClippedPrimitive, &ClippedPrimitive)| {
            old.clip_rect == new.clip_rect
                && matches!((&old.primitive, &new.primitive), (Primitive::Mesh(a), Primitive::Mesh(b)) if a == b)
        };
        if self.drawn.as_ref().is_some_and(|(_, old)| old.len() == shapes.len() && old.iter().zip(&shapes).all(is_same))
        {
            return;
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let new = || {
            gpu.device
                .create_texture(&texture_descriptor("panel", size, self.format, usage))
                .create_view(&Default::default())
        };
        let view = self.drawn.take().map_or_else(new, |(view, _)| view);
        // It has a submission of its own, since the renderer has one set of buffers.
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &shapes, screen);
        renderer.render(&mut clearing_pass(&mut encoder, &view, background).forget_lifetime(), &shapes, screen);
        gpu.queue.submit([encoder.finish()]);
        self.drawn = Some((view, shapes));
    }

    /// A pass on `target` that starts with the underlay, if there is one.
    pub fn begin(
        &self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
    ) -> Option<wgpu::RenderPass<'static>> {
        let (view, _) = self.drawn.as_ref()?;
        self.blitter.copy(device, encoder, view, target);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops })];
        let descriptor = wgpu::RenderPassDescriptor { label: Some("window"), color_attachments, ..Default::default() };
        Some(encoder.begin_render_pass(&descriptor).forget_lifetime())
    }
}
