//! The uniform that every pass reads. `shaders/shared/frame.wgsl` explains each field.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};

use super::canvas::Canvas;
use super::clock::{Clock, STEP};
use super::layout::Layout;
use super::phases::{Life, Phases};
use super::scale::Scale;
use crate::scene::{Area, MAX_PARAMETERS, TILE};
use crate::{Cooling, Face, Scene, Size};

/// Heat lost in a second at a cooling strength of 1.
const COOLING_RATE: f32 = 0.68;
/// The share of the flames' light that a glow of 1 spreads around.
const GLOW_SHARE: f32 = 0.18;
/// A face that may be dark needs this much fire all round it to be read, in picture heights.
const RIM: f32 = 0.012;
/// The longest stretch at the end of a loop over which the flow turns into its start, in seconds.
const MAX_LOOP_BLEND: f64 = 4.0;
/// `frame.cooling_kind` for an image. The others are [`Cooling`]'s own numbers.
const COOLING_IMAGE: u32 = 4;

/// Declares structs that WGSL declares too, with a list of their fields to check that against.
macro_rules! shared_structs {
    ($($name:ident { $($field:ident: $type:ty,)* })*) => {
        $(
            #[repr(C)]
            #[derive(Clone, Copy, Default, Pod, Zeroable)]
            pub(super) struct $name { $(pub $field: $type,)* }
        )*
        #[cfg(test)]
        const STRUCTS: &[(&str, usize, &[(&str, usize)])] = &[$(
            (stringify!($name), size_of::<$name>(), &[$((stringify!($field), std::mem::offset_of!($name, $field))),*])
        ),*];
    };
}

shared_structs! {
    Generation { origin: [f32; 2], turn: [f32; 2], eddy_travel: f32, map_travel: f32, weight: f32, growth: f32, }
    Spark { position: [f32; 2], velocity: [f32; 2], heat: f32, age: f32, }
    Frame {
        parameters: [f32; MAX_PARAMETERS], generations: [Generation; 2],
        mask_area: [f32; 4], face_area: [f32; 4], fuel_area: [f32; 4], douse: [f32; 4],
        grid: [u32; 2], old_grid: [u32; 2], shown: [f32; 2], pointer: [f32; 2], air_points: [u32; 2],
        map_size: [i32; 2], map_scroll: [i32; 2], map_jump: [i32; 2], map_step: [f32; 2],
        air_spacing: u32, side: u32, step_index: u32, seed: u32, hotspots: u32, face: u32,
        spark_count: u32, cooling_kind: u32, map_period: u32, layers: u32, old_layers: u32, lap: u32,
        time: f32, dt: f32, period: f32, loop_blend: f32, aspect: f32, pixel: f32, douse_radius: f32,
        speed: f32, buoyancy: f32, pinch: f32, turbulence: f32, eddy_size: f32, stretch: f32, variance: f32,
        cooling: f32, cooling_strength: f32, cooling_scale: f32, cooling_contrast: f32, margin: f32,
        fuel_strength: f32, flicker: f32, glow: f32, dither: f32, rim: f32,
        flame_size: f32, flame_rate: f32, surge: f32, puffs: f32, puff_phase: f32, puff_rate: f32, root: f32, blue: f32,
        brightness: f32, smoke: f32, exposure: f32, padding: f32, more_padding: [f32; 2],
    }
}

impl Frame {
    /// All but `old_grid`, `old_layers` and `side`, which belong to the textures.
    pub fn new(scene: &Scene, layout: &Layout, phases: &Phases, clock: &Clock, canvas: &Canvas) -> Self {
        let (s, tick, scale) = (&scene.settings, phases.tick.unwrap_or_default(), Scale::of(&scene.settings));
        let sides = |size: Size| [size.width, size.height];
        let random = |index: u64| fastrand::Rng::with_seed(u64::from(s.seed) << 32 ^ index);

        let (time, period) = (tick.time.as_secs_f64(), clock.period().as_secs_f64());
        let blend = (1.0 - (period - time) / (period / 2.0).min(MAX_LOOP_BLEND)).max(0.0) as f32;
        let place = scene.fuel.place(s, layout.cells);
        let areas = scene.fit.as_ref().map(|fit| [fit.mask.area_at(place), fit.face.area_at(place)]);
        let [mask_area, face_area] = areas.unwrap_or([Area::EMPTY; 2]).map(Area::corners);

        let cooling_kind = if scene.cooling.is_image() { COOLING_IMAGE } else { s.cooling as u32 };
        let (map_period, rows) = ((TILE.width as f32 * s.cooling_scale) as u32, layout.largest_map.height);
        let widest = if cooling_kind == Cooling::Map as u32 { map_period } else { u32::MAX };
        let map_size = [layout.largest_map.width.min(widest) as i32, rows as i32];
        // A whole number of tiles down the grid leaves no seam where the scroll wraps.
        let tiles_down = (rows as f32 / (2 * map_period) as f32).round().max(1.0);
        let mut jump = random(tick.index);

        let douse = canvas.dousing.unwrap_or_default();
        Self {
            parameters: std::array::from_fn(|slot| scene.parameters.get(slot).copied().unwrap_or(0.0)),
            generations: phases.generations.map(|life| Generation::new(life, random(life.identity))),
            mask_area,
            face_area,
            fuel_area: canvas.fuel_area().corners(),
            douse: [douse.from[0], douse.from[1], douse.to[0], douse.to[1]],
            grid: sides(layout.grid),
            old_grid: sides(layout.grid),
            shown: sides(layout.size).map(|pixels| pixels as f32 / layout.cell_side as f32),
            pointer: canvas.pointer,
            air_points: sides(layout.air_points()),
            map_size,
            map_scroll: map_size.map(|side| phases.scrolled as i32 % side),
            map_jump: map_size.map(|side| if s.cooling == Cooling::Random { jump.i32(0..side) } else { 0 }),
            map_step: [TILE.width as f32 / map_period as f32, tiles_down * TILE.height as f32 / rows as f32],
            air_spacing: layout.air_spacing(),
            side: 0,
            step_index: tick.index as u32,
            seed: s.seed,
            hotspots: scene.fuel.is_hotspots().into(),
            face: s.face as u32,
            spark_count: s.sparks,
            cooling_kind,
            map_period,
            layers: layout.layers,
            old_layers: layout.layers,
            lap: (tick.middle.as_nanos() / clock.period().as_nanos()) as u32,
            time: time as f32,
            dt: tick.length.as_secs_f32(),
            period: period as f32,
            loop_blend: blend * blend * (3.0 - 2.0 * blend),
            aspect: layout.grid.aspect(),
            pixel: 1.0 / layout.size.height as f32,
            douse_radius: douse.radius,
            speed: s.speed * scale.speed,
            buoyancy: s.buoyancy,
            pinch: s.pinch * scale.speed,
            turbulence: s.turbulence * scale.speed,
            eddy_size: s.eddy_size * scale.length,
            stretch: s.stretch,
            variance: layout.variance(s) * tick.length.div_duration_f32(STEP),
            cooling: if s.cooling == Cooling::None { 0.0 } else { COOLING_RATE * s.cooling_strength * scale.rate },
            cooling_strength: s.cooling_strength,
            cooling_scale: s.cooling_scale * scale.length,
            cooling_contrast: s.cooling_contrast,
            margin: s.margin,
            fuel_strength: s.fuel_strength,
            // Bands of colour only nest if the layers under them are about equally hot.
            flicker: if s.layers > 1 && s.is_plain() { 0.25 * s.flicker } else { s.flicker },
            glow: GLOW_SHARE * s.glow,
            dither: s.dither.into(),
            rim: if scene.fuel.is_picture() && matches!(s.face, Face::Dark | Face::Own) { RIM } else { 0.0 },
            flame_size: scale.length,
            flame_rate: scale.rate,
            surge: s.surge,
            puffs: s.puffs,
            puff_phase: phases.puffed.fract() as f32,
            puff_rate: phases.puff_rate as f32,
            root: s.root * scale.length,
            blue: s.blue,
            brightness: s.brightness,
            smoke: s.smoke,
            exposure: s.shutter * clock.frame.unwrap_or(STEP).as_secs_f32(),
            padding: 0.0,
            more_padding: [0.0; 2],
        }
    }
}

impl Generation {
    fn new(life: Life, mut random: fastrand::Rng) -> Self {
        let ((sine, cosine), [eddy_travel, map_travel]) =
            ((TAU * random.f32()).sin_cos(), life.travel.map(|far| far as f32));
        let (origin, weight) = ([random.f32(), random.f32()], (PI * life.age as f32).sin());
        let growth = PI * (PI * life.age as f32).cos() / life.length.max(f64::EPSILON) as f32;
        Self { origin, turn: [cosine, sine], eddy_travel, map_travel, weight, growth }
    }
}

#[cfg(test)]
mod tests {
    use crate::Catalogue;

    #[test]
    fn rust_and_wgsl_agree_on_every_shared_struct() {
        let text = ["shared/frame", "shared/bindings"].map(|name| Catalogue::Shaders.text(name).unwrap()).concat();
        let module = naga::front::wgsl::parse_str(&text).unwrap();
        for &(name, size, fields) in super::STRUCTS {
            let (_, ty) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap();
            let naga::TypeInner::Struct { members, span } = &ty.inner else { panic!("{name} is no struct") };
            let in_wgsl: Vec<_> = members.iter().map(|m| (m.name.as_deref().unwrap(), m.offset as usize)).collect();
            assert_eq!((in_wgsl.as_slice(), *span as usize), (fields, size));
        }
    }
}
