//! The textures of a fire. A shader reads one by its name, and writes it as `NAME_out`.

use wgpu::{TextureFormat, TextureUsages};

use super::layout::{Layout, STRIPS};
use crate::Size;

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub name: &'static str,
    pub format: TextureFormat,
    pub usage: TextureUsages,
    /// `None` if what is uploaded decides.
    pub size: Option<fn(&Layout) -> Size>,
    /// Whether it is two textures, which swap after each pass that writes it. Such a field survives
    /// a resize: a [`When::Resized`](super::pass::When) pass reads it at its old size.
    pub is_pair: bool,
}

impl Field {
    pub const fn uploaded(name: &'static str, format: TextureFormat) -> Self {
        Self { name, format, usage: TextureUsages::COPY_DST, size: None, is_pair: false }
    }

    pub const fn computed(name: &'static str, format: TextureFormat, size: fn(&Layout) -> Size) -> Self {
        Self { name, format, usage: TextureUsages::STORAGE_BINDING, size: Some(size), is_pair: false }
    }

    pub const fn drawn(name: &'static str, format: TextureFormat, size: fn(&Layout) -> Size) -> Self {
        Self { usage: TextureUsages::RENDER_ATTACHMENT, ..Self::computed(name, format, size) }
    }

    pub const fn ping_pong(name: &'static str, format: TextureFormat, size: fn(&Layout) -> Size) -> Self {
        Self { is_pair: true, ..Self::computed(name, format, size) }
    }

    /// One that is drawn, and takes its size from the face.
    const fn on_face(name: &'static str, format: TextureFormat) -> Self {
        Self { usage: TextureUsages::RENDER_ATTACHMENT, ..Self::uploaded(name, format) }
    }

    /// One that shared shaders name, in branches that this rule never takes.
    pub const fn unused(name: &'static str) -> Self {
        Self::uploaded(name, TextureFormat::R8Unorm)
    }
}

/// Those that both rules have.
pub(super) const COMMON: &[Field] = &[
    Field::uploaded("mask", TextureFormat::R8Unorm),
    Field::uploaded("canvas", TextureFormat::R8Unorm),
    Field::uploaded("host_fuel", TextureFormat::R8Unorm),
    Field::uploaded("leaving", TextureFormat::R8Unorm),
    Field::uploaded("arriving", TextureFormat::R8Unorm),
    Field::uploaded("tatters", TextureFormat::R16Float),
    Field::uploaded("obstacle", TextureFormat::R8Unorm),
    Field::uploaded("obstacle_map", TextureFormat::Rgba16Float),
    Field::uploaded("face", TextureFormat::Rgba8Unorm),
    Field::on_face("face_cover", TextureFormat::R8Unorm),
    Field::on_face("face_openness", TextureFormat::Rgba8Unorm),
    Field::on_face("face_study", TextureFormat::Rgba8Unorm),
    Field::on_face("face_light", TextureFormat::Rgba8Unorm),
    Field { size: Some(|_| Size::new(256, 1)), ..Field::uploaded("palette", TextureFormat::Rgba8Unorm) },
    Field::computed("warm_tiles", TextureFormat::Rgba8Unorm, Layout::tiles),
    Field::computed("strips", TextureFormat::Rgba16Float, |_| Size::new(STRIPS, 1)),
    Field::drawn("cell_colours", TextureFormat::Rgba8Unorm, |l| {
        if l.is_coloured_by_cell() { l.cells } else { Size::new(1, 1) }
    }),
];
