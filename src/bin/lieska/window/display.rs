//! The window's surface, and the GPU that draws to it.

use std::sync::Arc;

use anyhow::{Context, Result};
use lieska::wgpu::{self, CurrentSurfaceTexture, TextureFormat};
use lieska::{Gpu, Size};
use winit::window::Window;

pub struct Display {
    pub gpu: Gpu,
    window: Arc<Window>,
    instance: wgpu::Instance,
    /// `None` once it is lost: the old one has to go before a new one is made.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    /// Some surfaces stay suboptimal, and configuring them at every frame would not help.
    was_suboptimal: bool,
}

/// What to do about an attempt to get a frame.
#[derive(Debug, PartialEq)]
enum Remedy {
    TryLater,
    Configure,
    NewSurface,
}

impl Display {
    pub fn new(instance: &wgpu::Instance, window: &Arc<Window>, adapter: Option<&str>) -> Result<Self> {
        let surface = instance.create_surface(window.clone()).context("no GPU driver can draw to this display")?;
        let gpu = Gpu::for_surface(instance, &surface, adapter)?;
        let mut config =
            surface.get_default_config(&gpu.adapter, 1, 1).context("the GPU cannot draw to this display")?;
        let capabilities = surface.get_capabilities(&gpu.adapter);
        // The palette and the panel are both in sRGB already.
        let is_plain = |format: &TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        config.format = capabilities.formats.into_iter().find(is_plain).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let (window, instance) = (window.clone(), instance.clone());
        Ok(Self { gpu, window, instance, surface: Some(surface), config, is_configured: false, was_suboptimal: false })
    }

    pub fn format(&self) -> TextureFormat {
        self.config.format
    }

    /// The window's size in physical pixels, or as much of it as the GPU can hold.
    pub fn size(&self) -> Size {
        let (size, limit) = (self.window.inner_size(), self.gpu.device.limits().max_texture_dimension_2d);
        Size::new(size.width.min(limit), size.height.min(limit))
    }

    /// `None` if there is nothing to draw on just now. `size` has at least one pixel.
    pub fn acquire(&mut self, size: Size) -> Option<wgpu::SurfaceTexture> {
        if self.surface.is_none() {
            (self.surface, self.is_configured) = (self.instance.create_surface(self.window.clone()).ok(), false);
        }
        let surface = self.surface.as_ref()?;
        if !self.is_configured || size != Size::new(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (size.width, size.height);
            let configured = self.gpu.checked(|| {
                surface.configure(&self.gpu.device, &self.config);
                Ok(())
            });
            self.is_configured = configured.is_ok();
            configured.ok()?;
        }
        match frame_or_remedy(self.gpu.checked(|| Ok(surface.get_current_texture())).ok()?) {
            Ok((frame, is_suboptimal)) => {
                self.is_configured = !is_suboptimal || self.was_suboptimal;
                self.was_suboptimal = is_suboptimal;
                return Some(frame);
            }
            Err(Remedy::TryLater) => {}
            Err(Remedy::Configure) => self.is_configured = false,
            Err(Remedy::NewSurface) => self.surface = None,
        }
        None
    }
}

/// The frame and whether it is suboptimal, or what to do without one.
fn frame_or_remedy(attempt: CurrentSurfaceTexture) -> Result<(wgpu::SurfaceTexture, bool), Remedy> {
    match attempt {
        CurrentSurfaceTexture::Success(frame) => Ok((frame, false)),
        CurrentSurfaceTexture::Suboptimal(frame) => Ok((frame, true)),
        CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => Err(Remedy::TryLater),
        CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => Err(Remedy::Configure),
        CurrentSurfaceTexture::Lost => Err(Remedy::NewSurface),
    }
}

#[cfg(test)]
mod tests {
    use super::CurrentSurfaceTexture::*;
    use super::*;

    #[test]
    fn no_failure_to_get_a_frame_is_fatal() {
        let remedies = [Timeout, Occluded, Outdated, Lost].map(|attempt| frame_or_remedy(attempt).unwrap_err());
        assert_eq!(remedies, [Remedy::TryLater, Remedy::TryLater, Remedy::Configure, Remedy::NewSurface]);
    }
}
