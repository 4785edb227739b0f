//! A fire's textures, buffers and samplers, and the bind groups that give them to its passes.

use std::collections::HashMap;

use wgpu::{AddressMode, BindingResource, BufferUsages, FilterMode, TextureUsages, TextureView};

use super::field::Field;
use super::frame::{Frame, Spark};
use super::layout::Layout;
use super::pipeline::{Binding, Pipeline};
use super::shorthand::{buffer, size_of_texture, texture_descriptor};
use super::staging::Staging;
use crate::Size;
use crate::scene::MAX_SPARKS;

pub(super) type Textures = HashMap<&'static str, Held>;

/// A field's one or two textures.
#[derive(Clone)]
pub(super) struct Held {
    pub field: Field,
    pub views: Vec<TextureView>,
    /// The one that is read.
    pub side: usize,
}

pub(super) struct Resources {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pub textures: Textures,
    pub sparks: wgpu::Buffer,
    frame: wgpu::Buffer,
    staging: Staging,
    clamped: wgpu::Sampler,
    tiled: wgpu::Sampler,
    blocky: wgpu::Sampler,
    unbroken: wgpu::Sampler,
    pub is_plain: bool,
    pub wraps: bool,
}

impl Held {
    pub fn read(&self) -> &TextureView {
        &self.views[self.side]
    }
}

impl Resources {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let sampler = |label: &str, filter: FilterMode, [address_mode_u, address_mode_v]: [AddressMode; 2]| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some(label),
                address_mode_u,
                address_mode_v,
                mag_filter: filter,
                min_filter: filter,
                // No texture has a second level, and saying so spares each sample the search for one.
                lod_max_clamp: 0.0,
                ..Default::default()
            })
        };
        Self {
            device: device.clone(),
            queue: queue.clone(),
            textures: Textures::new(),
            sparks: no_sparks(device),
            frame: buffer(device, "frame", size_of::<Frame>() as u64, BufferUsages::UNIFORM),
            staging: Staging::new(device, queue),
            clamped: sampler("clamped", FilterMode::Linear, [AddressMode::ClampToEdge; 2]),
            tiled: sampler("tiled", FilterMode::Linear, [AddressMode::Repeat; 2]),
            blocky: sampler("blocky", FilterMode::Nearest, [AddressMode::ClampToEdge; 2]),
            unbroken: sampler("unbroken", FilterMode::Linear, [AddressMode::Repeat, AddressMode::ClampToEdge]),
            is_plain: false,
            wraps: false,
        }
    }

    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Gives each field blank textures, unless it has those of the right size already.
    pub fn provide(&mut self, fields: &[Field], layout: &Layout) {
        fields.iter().for_each(|&field| self.fit(field, field.size.map(|size| size(layout))));
    }

    /// With `None`, any size will do.
    pub fn fit(&mut self, field: Field, size: Option<Size>) {
        let fits = |held: &Held| size.is_none_or(|size| size == size_of_texture(held.read().texture()));
        if !self.textures.get(field.name).is_some_and(fits) {
            self.blank(field, size.unwrap_or(Size::new(1, 1)));
        }
    }

    /// Forgets all that the fire has worked out, for [`provide`](Self::provide) to start it anew.
    pub fn forget_computed(&mut self) {
        self.textures.retain(|_, held| held.field.size.is_none());
    }

    pub fn destroy(self) {
        self.textures.values().flat_map(|held| &held.views).for_each(|view| view.texture().destroy());
        [&self.sparks, &self.frame, &self.staging.page].into_iter().for_each(wgpu::Buffer::destroy);
    }

    pub fn clear_sparks(&mut self) {
        self.sparks = no_sparks(&self.device);
    }

    /// Into a new texture, since work that is encoded but not yet submitted may read the old one.
    pub fn upload(&mut self, name: &str, size: Size, bytes: &[u8]) {
        self.blank(self.textures[name].field, size);
        let texture = self.textures[name].read().texture();
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes.len() as u32 / size.height), ..Default::default() };
        self.queue.write_texture(texture.as_image_copy(), bytes, layout, texture.size());
    }

    /// Puts another's texture in a field's place, or else a blank one.
    pub fn lend(&mut self, name: &'static str, view: Option<TextureView>) {
        let field = self.textures[name].field;
        match view {
            Some(view) => drop(self.textures.insert(name, Held { field, views: vec![view], side: 0 })),
            None => self.blank(field, Size::new(1, 1)),
        }
    }

    /// Makes `frame` the uniform of whatever is encoded next.
    pub fn use_frame(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &Frame) {
        self.staging.write_buffer(encoder, &self.frame, bytemuck::bytes_of(frame));
    }

    pub fn use_palette(&mut self, encoder: &mut wgpu::CommandEncoder, entries: &[[u8; 4]; 256]) {
        self.staging.write_row(encoder, self.textures["palette"].read().texture(), entries.as_flattened());
    }

    /// Which of [`bind_every_way`](Self::bind_every_way)'s groups the pass needs now.
    pub fn sides(&self, pipeline: &Pipeline) -> usize {
        pipeline.pairs.iter().enumerate().map(|(bit, name)| self.textures[name].side << bit).sum()
    }

    /// A group for each way that the pass's pairs can stand.
    pub fn bind_every_way(&self, pipeline: &Pipeline) -> Vec<wgpu::BindGroup> {
        (0..1 << pipeline.pairs.len()).map(|sides| self.bind(pipeline, sides, &Textures::new())).collect()
    }

    /// Swaps the pairs that the pass has written.
    pub fn swap(&mut self, pipeline: &Pipeline) {
        let written = self.textures.values_mut().filter(|held| held.field.is_pair && pipeline.writes(held.field.name));
        written.for_each(|held| held.side ^= 1);
    }

    /// A pass that writes a field of `old` reads it there.
    pub fn bind(&self, pipeline: &Pipeline, sides: usize, old: &Textures) -> wgpu::BindGroup {
        let side = |name: &str, sides: usize| {
            pipeline.pairs.iter().position(|&pair| pair == name).map_or(0, |bit| sides >> bit & 1)
        };
        let entry = |&(binding, resource): &(u32, Binding)| {
            let resource = match resource {
                Binding::Read(name) => {
                    let held = old.get(name).filter(|_| pipeline.writes(name)).unwrap_or(&self.textures[name]);
                    BindingResource::TextureView(&held.views[side(name, sides)])
                }
                Binding::Write(name) => BindingResource::TextureView(&self.textures[name].views[side(name, !sides)]),
                Binding::Frame => self.frame.as_entire_binding(),
                Binding::Sparks => self.sparks.as_entire_binding(),
                Binding::Tiled => BindingResource::Sampler(&self.tiled),
                Binding::BlockyIfPlain if self.is_plain => BindingResource::Sampler(&self.blocky),
                Binding::Clamped if self.wraps => BindingResource::Sampler(&self.unbroken),
                Binding::BlockyIfPlain | Binding::Clamped => BindingResource::Sampler(&self.clamped),
            };
            wgpu::BindGroupEntry { binding, resource }
        };
        let (label, entries) = (Some(pipeline.recipe.code.entry), Vec::from_iter(pipeline.bindings.iter().map(entry)));
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout: &pipeline.layout, entries: &entries })
    }

    fn blank(&mut self, field: Field, size: Size) {
        let descriptor =
            texture_descriptor(field.name, size, field.format, field.usage | TextureUsages::TEXTURE_BINDING);
        let view = |_| self.device.create_texture(&descriptor).create_view(&Default::default());
        let views = (0..=u8::from(field.is_pair)).map(view).collect();
        self.textures.insert(field.name, Held { field, views, side: 0 });
    }
}

fn no_sparks(device: &wgpu::Device) -> wgpu::Buffer {
    let bytes = u64::from(MAX_SPARKS) * size_of::<Spark>() as u64;
    buffer(device, "sparks", bytes, BufferUsages::STORAGE | BufferUsages::VERTEX)
}
