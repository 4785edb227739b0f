//! The window's surface, and the GPU that draws to it.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use lieska::wgpu::{self, CompositeAlphaMode, CurrentSurfaceTexture, TextureFormat};
use lieska::{Gpu, Size};
use winit::window::Window;

use crate::report::say;

pub struct Display {
    pub gpu: Gpu,
    pub window: Arc<Window>,
    pub is_occluded: bool,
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
    pub fn new(
        instance: &wgpu::Instance,
        window: &Arc<Window>,
        adapter: Option<&str>,
        is_see_through: bool,
    ) -> Result<Self> {
        let surface = instance.create_surface(window.clone()).context("no GPU driver can draw to this display")?;
        let gpu = Gpu::for_surface(instance, &surface, adapter)?;
        let mut config =
            surface.get_default_config(&gpu.adapter, 1, 1).context("the GPU cannot draw to this display")?;
        let capabilities = surface.get_capabilities(&gpu.adapter);
        // The palette and the panel are both in sRGB already.
        let is_plain = |format: &TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        config.format = capabilities.formats.into_iter().find(is_plain).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        if is_see_through {
            // macOS has only the second, and takes premultiplied colours all the same.
            let other = if cfg!(target_os = "macos") {
                CompositeAlphaMode::PostMultiplied
            } else {
                CompositeAlphaMode::Inherit
            };
            let mode = [CompositeAlphaMode::PreMultiplied, other]
                .into_iter()
                .find(|mode| capabilities.alpha_modes.contains(mode));
            let refusal = || {
                format!("--overlay needs a see-through window, and {} has none; try another --adapter", gpu.describe())
            };
            config.alpha_mode = mode.with_context(refusal)?;
            // It sends X pictures of 24 bits, which a window of 32 drops.
            let info = gpu.adapter.get_info();
            if info.device_type == wgpu::DeviceType::Cpu && ("Mesa 20".."Mesa 23").contains(&&*info.driver_info) {
                say("warning: on X11, the software driver of this old Mesa shows nothing in an overlay; update it");
            }
        }
        Ok(Self::with(gpu, instance, window, surface, config))
    }

    /// Another window for the same GPU, which never holds this one's frames back.
    pub fn beside(&self, window: &Arc<Window>) -> Result<Self> {
        let surface = self.instance.create_surface(window.clone())?;
        ensure!(
            surface.get_capabilities(&self.gpu.adapter).formats.contains(&self.format()),
            "its colours are not the stage's"
        );
        let (present_mode, alpha_mode) = (wgpu::PresentMode::AutoNoVsync, CompositeAlphaMode::Auto);
        let config = wgpu::SurfaceConfiguration { present_mode, alpha_mode, ..self.config.clone() };
        Ok(Self::with(self.gpu.clone(), &self.instance, window, surface, config))
    }

    fn with(
        gpu: Gpu,
        instance: &wgpu::Instance,
        window: &Arc<Window>,
        surface: wgpu::Surface<'static>,
        config: wgpu::SurfaceConfiguration,
    ) -> Self {
        let (window, instance, surface) = (window.clone(), instance.clone(), Some(surface));
        Self { gpu, window, is_occluded: false, instance, surface, config, is_configured: false, was_suboptimal: false }
    }

    pub fn format(&self) -> TextureFormat {
        self.config.format
    }

    /// The window's size in physical pixels, or as much of it as the GPU can hold.
    pub fn size(&self) -> Size {
        let (size, limit) = (self.window.inner_size(), self.gpu.device.limits().max_texture_dimension_2d);
        Size::new(size.width.min(limit), size.height.min(limit))
    }

    pub fn whole(&self) -> egui::Rect {
        let size = self.size();
        egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(size.width as f32, size.height as f32))
    }

    pub fn is_hidden(&self) -> bool {
        self.is_occluded || self.window.is_minimized() == Some(true)
    }

    /// `None` if there is nothing to draw on just now.
    pub fn acquire(&mut self) -> Option<wgpu::SurfaceTexture> {
        let size = Some(self.size()).filter(|size| size.count() > 0 && !self.is_hidden())?;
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
