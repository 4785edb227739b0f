//! Reads pictures of a fire back from the GPU, while later ones are being drawn.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use futures_channel::oneshot;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::gpu::Gpu;
use crate::fire::{size_of_texture, texture_descriptor};
use crate::{Error, Fire, Result, Size};

/// Takes pictures of fires. It keeps its texture and buffers from one picture to the next.
pub struct Camera {
    gpu: Gpu,
    view: Option<wgpu::TextureView>,
    /// Readback buffers come home through this channel when their pictures have been taken.
    spare: (Sender<wgpu::Buffer>, Receiver<wgpu::Buffer>),
}

/// A picture that the GPU is still drawing. It can be waited for on any thread.
pub struct PendingPicture {
    gpu: Gpu,
    size: Size,
    is_bgra: bool,
    buffer: wgpu::Buffer,
    submission: wgpu::SubmissionIndex,
    mapped: oneshot::Receiver<bool>,
    home: Sender<wgpu::Buffer>,
}

impl Camera {
    /// A camera for fires on this GPU.
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), view: None, spare: channel() }
    }

    /// Starts drawing the fire as it is now, and does not wait for it. The fire's target must be
    /// 8-bit RGBA or BGRA, with one sample and no depth.
    pub fn shoot(&mut self, fire: &mut Fire) -> Result<PendingPicture> {
        let (device, size, format) = (&self.gpu.device, fire.size(), fire.program().target().format);
        self.view.take_if(|view| (size_of_texture(view.texture()), view.texture().format()) != (size, format));
        let view = self.view.get_or_insert_with(|| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
            device.create_texture(&texture_descriptor("picture", size, format, usage)).create_view(&Default::default())
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        fire.prepare(&mut encoder, Duration::ZERO);
        fire.render_to(&mut encoder, view);
        let texture = view.texture().clone();
        self.gpu.queue.submit([encoder.finish()]);
        self.read(&texture)
    }

    /// Starts reading back any 8-bit RGBA or BGRA texture that has `COPY_SRC`.
    pub fn read(&mut self, texture: &wgpu::Texture) -> Result<PendingPicture> {
        let (Gpu { device, queue, .. }, size) = (&self.gpu, size_of_texture(texture));
        let is_bgra = match texture.format().remove_srgb_suffix() {
            TextureFormat::Rgba8Unorm => false,
            TextureFormat::Bgra8Unorm => true,
            other => return Err(Error::Gpu(format!("a picture cannot be read back from {other:?}"))),
        };
        let bytes = u64::from(padded_row(size)) * u64::from(size.height);
        if bytes > device.limits().max_buffer_size {
            return Err(Error::value("size", size, "this GPU cannot read back a picture that large"));
        }
        let buffer = self.spare.1.try_iter().find(|buffer| buffer.size() == bytes).unwrap_or_else(|| {
            let (label, usage) = (Some("readback"), BufferUsages::COPY_DST | BufferUsages::MAP_READ);
            device.create_buffer(&wgpu::BufferDescriptor { label, size: bytes, usage, mapped_at_creation: false })
        });

        let mut encoder = device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row(size)), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        let (report, mapped) = oneshot::channel();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
            report.send(result.is_ok()).ok();
        });
        let (submission, home) = (queue.submit([encoder.finish()]), self.spare.0.clone());
        self.gpu.health()?;
        Ok(PendingPicture { gpu: self.gpu.clone(), size, is_bgra, buffer, submission, mapped, home })
    }
}

impl PendingPicture {
    /// The pixels, once they are drawn: RGBA8 in sRGB, top row first, with premultiplied alpha.
    pub fn wait(self) -> Result<Vec<u8>> {
        pollster::block_on(self.pixels())
    }

    /// What [`wait`](Self::wait) waits for. A native device answers only when it is polled, so
    /// there this polls it; in a browser it yields.
    pub async fn pixels(self) -> Result<Vec<u8>> {
        self.gpu.wait(Some(self.submission))?;
        let unreadable = || Error::Gpu("the GPU did not give the picture back".into());
        self.mapped.await.ok().filter(|&is_mapped| is_mapped).ok_or_else(unreadable)?;
        let padded = self.buffer.get_mapped_range(..).map_err(|_| unreadable())?;
        let rows = padded.chunks(padded_row(self.size) as usize).map(|row| &row[..4 * self.size.width as usize]);
        let mut pixels = rows.collect::<Vec<_>>().concat();
        if self.is_bgra {
            pixels.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        }
        drop(padded);
        self.buffer.unmap();
        self.home.send(self.buffer).ok();
        Ok(pixels)
    }
}

fn padded_row(size: Size) -> u32 {
    (4 * size.width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
