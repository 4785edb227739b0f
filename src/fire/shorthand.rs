//! wgpu descriptors that a fire, its helpers and the `lieska` command all need.

use crate::Size;

/// A 2D texture with one level and one sample.
#[doc(hidden)]
pub fn texture_descriptor(
    label: &str,
    size: Size,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.width, height: size.height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub(crate) fn size_of_texture(texture: &wgpu::Texture) -> Size {
    Size::new(texture.width(), texture.height())
}

/// A render pass that starts by clearing `view` to `colour`.
#[doc(hidden)]
pub fn clearing_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    colour: wgpu::Color,
) -> wgpu::RenderPass<'a> {
    clearing_all(encoder, [view], colour)
}

pub(super) fn clearing_all<'a, 'view>(
    encoder: &'a mut wgpu::CommandEncoder,
    views: impl IntoIterator<Item = &'view wgpu::TextureView>,
    colour: wgpu::Color,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(colour), store: wgpu::StoreOp::Store };
    let attach = |view| Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops });
    let color_attachments = &Vec::from_iter(views.into_iter().map(attach));
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("fire"),
        color_attachments,
        ..Default::default()
    })
}

pub(super) fn buffer(device: &wgpu::Device, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false })
}
