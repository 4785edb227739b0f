//! A fire's textures, buffers and samplers, and how shaders find them by name.

use std::collections::HashMap;

use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages};

use super::frame::{Frame, Spark};
use super::program::Pass;
use super::shorthand::{size_of_texture, texture_descriptor};
use crate::Size;
use crate::scene::MAX_SPARKS;

pub(super) const SMALL_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// Queued writes all land before a submission runs, so a slot is written only once. When these are
/// used up, a new buffer takes over, and the old one lives as long as the encoders that read it.
const FRAME_SLOTS: u64 = 256;
const FRAME_BYTES: u64 = size_of::<Frame>() as u64;
const OTHER_NAMES: [&str; 5] = ["frame", "sparks", "clamped", "tiled", "styled"];

/// The textures, under their names in `shaders/shared/bindings.wgsl`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Slot {
    Heat,
    OtherHeat,
    Air,
    Mask,
    Canvas,
    HostFuel,
    Fuel,
    Swirl,
    Chill,
    PackedFuel,
    CoolingMap,
    Haze,
    Light,
    HalfGlow,
    Glow,
    Palette,
    Face,
    Small,
}

impl Slot {
    fn named(binding: &str) -> Option<Self> {
        binding.trim_end_matches("_out").parse().ok()
    }

    /// Its format, and how it is written.
    fn kind(self) -> (TextureFormat, TextureUsages) {
        use TextureFormat::*;
        let (uploaded, computed) = (TextureUsages::COPY_DST, TextureUsages::STORAGE_BINDING);
        match self {
            Self::Heat | Self::OtherHeat | Self::Air | Self::PackedFuel => (Rgba32Uint, computed),
            Self::Haze | Self::Light | Self::HalfGlow => (Rgba16Float, computed),
            Self::Fuel | Self::Glow => (Rgba8Unorm, computed),
            Self::Mask | Self::Canvas | Self::HostFuel => (R8Unorm, uploaded),
            Self::Swirl => (Rgba16Float, uploaded),
            Self::Chill => (Rg16Float, uploaded),
            Self::CoolingMap => (Rgba32Uint, uploaded),
            Self::Palette | Self::Face => (Rgba8Unorm, uploaded),
            Self::Small => (SMALL_FORMAT, TextureUsages::RENDER_ATTACHMENT),
        }
    }
}

pub(super) fn is_bindable(name: &str) -> bool {
    OTHER_NAMES.contains(&name) || Slot::named(name).is_some()
}

pub(super) struct Resources {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pub views: HashMap<Slot, wgpu::TextureView>,
    pub sparks: wgpu::Buffer,
    frame: wgpu::Buffer,
    frame_slots: wgpu::Buffer,
    next_slot: u64,
    clamped: wgpu::Sampler,
    tiled: wgpu::Sampler,
    nearest: wgpu::Sampler,
}

impl Resources {
    /// Every texture starts as one blank texel.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let sampler = |label: &str, filter: wgpu::FilterMode, address: wgpu::AddressMode| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some(label),
                address_mode_u: address,
                address_mode_v: address,
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        };
        let mut resources = Self {
            device: device.clone(),
            queue: queue.clone(),
            views: HashMap::new(),
            sparks: no_sparks(device),
            frame: buffer(device, "frame", FRAME_BYTES, BufferUsages::UNIFORM),
            frame_slots: frame_slots(device),
            next_slot: 0,
            clamped: sampler("clamped", wgpu::FilterMode::Linear, wgpu::AddressMode::ClampToEdge),
            tiled: sampler("tiled", wgpu::FilterMode::Linear, wgpu::AddressMode::Repeat),
            nearest: sampler("nearest", wgpu::FilterMode::Nearest, wgpu::AddressMode::ClampToEdge),
        };
        <Slot as strum::VariantArray>::VARIANTS.iter().for_each(|&slot| resources.blank(slot, Size::new(1, 1)));
        resources
    }

    /// Puts a new texture of zeros in the slot.
    pub fn blank(&mut self, slot: Slot, size: Size) {
        let (format, usage) = slot.kind();
        let descriptor = texture_descriptor(slot.into(), size, format, usage | TextureUsages::TEXTURE_BINDING);
        let texture = self.device.create_texture(&descriptor);
        self.views.insert(slot, texture.create_view(&Default::default()));
    }

    /// Keeps the slot's texture if it has this size already.
    pub fn fit(&mut self, slot: Slot, size: Size) {
        if size_of_texture(self.views[&slot].texture()) != size {
            self.blank(slot, size);
        }
    }

    pub fn clear_sparks(&mut self) {
        self.sparks = no_sparks(&self.device);
    }

    /// Into a new texture, since work that is encoded but not yet submitted may read the old one.
    pub fn upload(&mut self, slot: Slot, size: Size, bytes: &[u8]) {
        self.blank(slot, size);
        let texture = self.views[&slot].texture();
        let bytes_per_row = Some(bytes.len() as u32 / size.height);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        self.queue.write_texture(texture.as_image_copy(), bytes, layout, texture.size());
    }

    /// Makes `frame` the uniform of whatever is encoded next.
    pub fn use_frame(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &Frame) {
        if self.next_slot == FRAME_SLOTS {
            (self.frame_slots, self.next_slot) = (frame_slots(&self.device), 0);
        }
        let offset = self.next_slot * FRAME_BYTES;
        self.next_slot += 1;
        self.queue.write_buffer(&self.frame_slots, offset, bytemuck::bytes_of(frame));
        encoder.copy_buffer_to_buffer(&self.frame_slots, offset, &self.frame, 0, FRAME_BYTES);
    }

    /// The heat texture to read and the one to write, when the heat is in this side of the pair.
    pub fn heat_pair(&self, side: u32) -> [&wgpu::TextureView; 2] {
        let [first, second] = [Slot::Heat, Slot::OtherHeat].map(|slot| &self.views[&slot]);
        if side == 0 { [first, second] } else { [second, first] }
    }

    pub fn bind(&self, pass: &Pass, [heat, heat_out]: [&wgpu::TextureView; 2], is_plain: bool) -> wgpu::BindGroup {
        let entry = |(binding, name): &(u32, String)| {
            let resource = match (name.as_str(), Slot::named(name)) {
                ("heat", _) => BindingResource::TextureView(heat),
                ("heat_out", _) => BindingResource::TextureView(heat_out),
                (_, Some(slot)) => BindingResource::TextureView(&self.views[&slot]),
                ("frame", _) => self.frame.as_entire_binding(),
                ("sparks", _) => self.sparks.as_entire_binding(),
                ("tiled", _) => BindingResource::Sampler(&self.tiled),
                ("styled", _) if is_plain => BindingResource::Sampler(&self.nearest),
                _ => BindingResource::Sampler(&self.clamped),
            };
            wgpu::BindGroupEntry { binding: *binding, resource }
        };
        let entries: Vec<_> = pass.bindings.iter().map(entry).collect();
        let descriptor = wgpu::BindGroupDescriptor { label: Some("fire"), layout: &pass.layout, entries: &entries };
        self.device.create_bind_group(&descriptor)
    }
}

fn buffer(device: &wgpu::Device, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false })
}

fn frame_slots(device: &wgpu::Device) -> wgpu::Buffer {
    buffer(device, "frame slots", FRAME_SLOTS * FRAME_BYTES, BufferUsages::COPY_SRC)
}

fn no_sparks(device: &wgpu::Device) -> wgpu::Buffer {
    let bytes = u64::from(MAX_SPARKS) * size_of::<Spark>() as u64;
    buffer(device, "sparks", bytes, BufferUsages::STORAGE | BufferUsages::VERTEX)
}
