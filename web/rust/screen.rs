//! A fire on a canvas.

use lieska::wgpu::{self, CompositeAlphaMode, CurrentSurfaceTexture};
use lieska::{Error, Fire, Gpu, Program, Result, Size, Target};
use web_sys::HtmlCanvasElement;

use crate::device::Device;

pub struct Screen {
    pub fire: Fire,
    pub gpu: Gpu,
    surface: wgpu::Surface<'static>,
    configured: Option<Size>,
}

impl Screen {
    pub fn new(device: &Device, canvas: &HtmlCanvasElement, program: Program, size: Size) -> Result<Self> {
        let surface = device.instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()));
        let surface = surface.map_err(|cause| Error::Gpu(cause.to_string()))?;
        let fire = Fire::with_program(&device.gpu.queue, program, size)?;
        Ok(Self { fire, gpu: device.gpu.clone(), surface, configured: None })
    }

    /// Shows the fire once `burn` has moved it on.
    pub fn draw(&mut self, burn: impl FnOnce(&mut Fire, &mut wgpu::CommandEncoder)) {
        let (Gpu { adapter, device, queue, .. }, size) = (&self.gpu, self.fire.size());
        if self.configured.replace(size) != Some(size)
            && let Some(usual) = self.surface.get_default_config(adapter, size.width, size.height)
        {
            let Target { format, transparent, .. } = self.fire.program().target();
            let alpha_mode = if transparent { CompositeAlphaMode::PreMultiplied } else { CompositeAlphaMode::Opaque };
            self.surface.configure(device, &wgpu::SurfaceConfiguration { format, alpha_mode, ..usual });
        }
        let CurrentSurfaceTexture::Success(frame) = self.surface.get_current_texture() else { return };
        let (mut encoder, view) =
            (device.create_command_encoder(&Default::default()), frame.texture.create_view(&Default::default()));
        burn(&mut self.fire, &mut encoder);
        self.fire.render_to(&mut encoder, &view);
        queue.submit([encoder.finish()]);
        queue.present(frame);
    }
}
