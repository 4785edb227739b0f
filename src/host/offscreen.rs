//! A fire that needs no window, encoder or render pass.

use std::time::Duration;

use super::camera::{Camera, PendingPicture};
use super::gpu::Gpu;
use crate::{Fire, MAX_ADVANCE, Result, Scene, Size, Target};

/// A fire with a picture of its own: RGBA8 in sRGB, top row first, with premultiplied alpha.
pub struct Offscreen {
    gpu: Gpu,
    fire: Fire,
    camera: Camera,
    last_advance: Option<wgpu::SubmissionIndex>,
}

impl Offscreen {
    /// A cold fire. If `transparent`, its background is clear.
    pub fn new(gpu: &Gpu, scene: Scene, size: Size, transparent: bool) -> Result<Self> {
        let target = Target { transparent, ..wgpu::TextureFormat::Rgba8Unorm.into() };
        let fire = gpu.checked(|| Fire::new(&gpu.device, &gpu.queue, scene, size, target))?;
        Ok(Self { gpu: gpu.clone(), fire, camera: Camera::new(gpu), last_advance: None })
    }

    /// The fire, to resize, paint on or give another scene.
    pub fn fire(&mut self) -> &mut Fire {
        &mut self.fire
    }

    /// Moves the fire on by any length of time.
    pub fn advance(&mut self, elapsed: Duration) -> Result<()> {
        self.burn(elapsed, Fire::advance)
    }

    /// [`Fire::warm_up`], for any length of time.
    pub fn warm_up(&mut self, elapsed: Duration) -> Result<()> {
        self.burn(elapsed, Fire::warm_up)
    }

    fn burn(&mut self, mut elapsed: Duration, by: fn(&mut Fire, &mut wgpu::CommandEncoder, Duration)) -> Result<()> {
        while !elapsed.is_zero() {
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            by(&mut self.fire, &mut encoder, elapsed);
            elapsed = elapsed.saturating_sub(MAX_ADVANCE);
            // Staying one submission ahead keeps the GPU busy and the queue short.
            if let Some(before) = self.last_advance.replace(self.gpu.queue.submit([encoder.finish()])) {
                self.gpu.wait(Some(before))?;
            }
        }
        self.gpu.health()
    }

    /// The fire as it is now.
    pub fn picture(&mut self) -> Result<Vec<u8>> {
        self.start_picture()?.wait()
    }

    /// Like [`picture`](Self::picture), without waiting for the GPU.
    pub fn start_picture(&mut self) -> Result<PendingPicture> {
        self.camera.shoot(&mut self.fire)
    }
}
