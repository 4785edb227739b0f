//! Puts a scene on the GPU, and redoes only what a new scene or size changes.

use std::sync::Arc;

use half::f16;

use super::frame::Frame;
use super::layout::Layout;
use super::program::Program;
use super::resources::{Resources, Slot};
use super::stage::Stage;
use crate::scene::fuel::Layer;
use crate::scene::noise::TILE;
use crate::{Rule, Scene, Size};

/// `before` is what the GPU holds now, if anything.
pub(super) fn load(
    resources: &mut Resources,
    frame: &mut Frame,
    (program, layout): (&Program, &Layout),
    before: Option<(&Scene, &Layout)>,
) {
    let (scene, s) = (&program.scene, &program.scene.settings);
    frame.set_scene(scene, layout);
    fit_working_textures(resources, layout);
    let palette = scene.palette.premultiplied(program.target.transparent, s.palette_stepped);
    resources.upload(Slot::Palette, Size::new(256, 1), palette.as_flattened());

    let at_this_size = before.filter(|&(_, old)| old == layout).map(|(old, _)| old);
    if !at_this_size.is_some_and(|old| same_fuel(old, scene)) {
        let mask = scene.fuel.mask(s, layout.cells);
        resources.upload(Slot::Mask, mask.size, &mask.values);
        let face_raster = if s.is_plain() { layout.cells } else { layout.size };
        let face = if Stage::Face.is_needed(scene) { scene.fuel.face(s, face_raster) } else { Layer::empty() };
        resources.upload(Slot::Face, face.size, face.values.as_flattened());
        (frame.mask_area, frame.face_area) = (mask.area.corners(), face.area.corners());
    }

    match s.rule {
        Rule::Classic if !at_this_size.is_some_and(|old| same_cooling(old, scene)) => {
            let (size, levels) = scene.cooling.levels(s, layout.cells);
            let (texels, bytes) = pack_wrapping(size, &levels);
            resources.upload(Slot::CoolingMap, texels, &bytes);
            frame.map_size = [size.width as i32, size.height as i32];
        }
        Rule::Smooth if !before.is_some_and(|(old, _)| same_noise(old, scene)) => {
            let swirl: Vec<f16> = scene.turbulence.swirl.as_flattened().iter().copied().map(f16::from_f32).collect();
            resources.upload(Slot::Swirl, TILE, bytemuck::cast_slice(&swirl));
            let pairs = scene.cooling.tile.values.iter().zip(&scene.turbulence.flicker.values);
            let chill: Vec<[f16; 2]> = pairs.map(|(&chill, &flicker)| [chill, flicker].map(f16::from_f32)).collect();
            resources.upload(Slot::Chill, TILE, bytemuck::cast_slice(&chill));
        }
        _ => {}
    }
}

fn fit_working_textures(resources: &mut Resources, layout: &Layout) {
    let mut fit =
        |slot: Slot, is_used: bool, size: Size| resources.fit(slot, if is_used { size } else { Size::new(1, 1) });
    let is_smooth = layout.rule == Rule::Smooth;
    fit(Slot::Air, true, layout.air_points());
    fit(Slot::Fuel, is_smooth, layout.air_points());
    fit(Slot::PackedFuel, !is_smooth, layout.half_blocks());
    fit(Slot::Small, layout.cell_side > 1, layout.cells);
    for slot in [Slot::Haze, Slot::Light, Slot::HalfGlow, Slot::Glow] {
        fit(slot, is_smooth, layout.haze());
    }
}

fn same_fuel(a: &Scene, b: &Scene) -> bool {
    let placing = |Scene { settings: s, .. }: &Scene| (s.fuel_x, s.fuel_y, s.fuel_size, s.fuel_outline, s.is_plain());
    a.fuel == b.fuel && Stage::Face.is_needed(a) == Stage::Face.is_needed(b) && placing(a) == placing(b)
}

fn same_noise(a: &Scene, b: &Scene) -> bool {
    a.settings.rule == b.settings.rule
        && Arc::ptr_eq(&a.cooling, &b.cooling)
        && Arc::ptr_eq(&a.turbulence, &b.turbulence)
}

fn same_cooling(a: &Scene, b: &Scene) -> bool {
    let shaping = |Scene { settings: s, .. }: &Scene| (s.cooling_strength, s.cooling_scale, s.cooling_contrast);
    same_noise(a, b) && shaping(a) == shaping(b)
}

/// Packs a map in texels of 4×4 bytes. It repeats past its edges, so a block never has to wrap.
fn pack_wrapping(size: Size, levels: &[u8]) -> (Size, Vec<u8>) {
    let texels = Size::new(size.width + 4, size.height + 4).div_ceil(4);
    let level = |x: u32, y: u32| levels[(y % size.height * size.width + x % size.width) as usize];
    let block = |(x, y): (u32, u32)| (0..16).map(move |cell| level(4 * x + cell % 4, 4 * y + cell / 4));
    (texels, texels.points().flat_map(block).collect())
}
