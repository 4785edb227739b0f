//! Small writes that land in the order of an encoder's commands.

use super::shorthand::buffer;

const PAGE_BYTES: u64 = 256 << 10;

/// Queued writes all land before a submission runs, so no place in a page is written twice. When
/// it is full a new one takes over, and the old one lives as long as the encoders that read it.
pub(super) struct Staging {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pub page: wgpu::Buffer,
    used: u64,
}

impl Staging {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let page = buffer(device, "staging", PAGE_BYTES, wgpu::BufferUsages::COPY_SRC);
        Self { device: device.clone(), queue: queue.clone(), page, used: 0 }
    }

    pub fn write_buffer(&mut self, encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer, bytes: &[u8]) {
        let offset = self.stage(bytes);
        encoder.copy_buffer_to_buffer(&self.page, offset, buffer, 0, bytes.len() as u64);
    }

    /// For a texture of one row.
    pub fn write_row(&mut self, encoder: &mut wgpu::CommandEncoder, texture: &wgpu::Texture, bytes: &[u8]) {
        let layout = wgpu::TexelCopyBufferLayout { offset: self.stage(bytes), ..Default::default() };
        let source = wgpu::TexelCopyBufferInfo { buffer: &self.page, layout };
        encoder.copy_buffer_to_texture(source, texture.as_image_copy(), texture.size());
    }

    fn stage(&mut self, bytes: &[u8]) -> u64 {
        if self.used + bytes.len() as u64 > PAGE_BYTES {
            *self = Self::new(&self.device, &self.queue);
        }
        self.queue.write_buffer(&self.page, self.used, bytes);
        // Direct3D copies to a texture only from a multiple of 512.
        let next = (self.used + bytes.len() as u64).next_multiple_of(512);
        std::mem::replace(&mut self.used, next)
    }
}
