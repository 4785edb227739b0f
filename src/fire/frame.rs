//! The uniform that every pass reads. `shaders/shared/frame.wgsl` explains each field.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};

use super::clock::{Clock, STEP, Tick};
use super::layout::Layout;
use crate::scene::MAX_PARAMETERS;
use crate::{Cooling, Face, Neighbours, Scene, Settings, Size};

/// Heat lost in a second at a cooling strength of 1.
const COOLING_RATE: f32 = 0.68;
/// The share of the flames' light that a glow of 1 spreads around.
const GLOW_SHARE: f32 = 0.18;
/// A face that may be dark needs this much fire all round it to be read, in picture heights.
const RIM: f32 = 0.012;
/// The least spread, in cells squared. Less would let the parabolas ring at sharp edges.
const MIN_SPREAD: f32 = 0.12;
/// The most spread that one window of cells can give, with room for a long step.
pub(super) const MAX_NARROW_SPREAD: f32 = 0.55;
/// The longest stretch at the end of a loop over which the flow turns into its start, in seconds.
const MAX_LOOP_BLEND: f64 = 4.0;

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
    Layer { origin: [f32; 2], turn: [f32; 2], age: f32, weight: f32, padding: [f32; 2], }
    Spark { position: [f32; 2], velocity: [f32; 2], heat: f32, age: f32, }
    Frame {
        parameters: [f32; MAX_PARAMETERS], layers: [Layer; 2], mask_area: [f32; 4], face_area: [f32; 4],
        fuel_area: [f32; 4],
        douse: [f32; 4], grid: [u32; 2], old_grid: [u32; 2], shown: [f32; 2], pointer: [f32; 2],
        map_size: [i32; 2], map_scroll: [i32; 2], map_jump: [i32; 2], air_points: [u32; 2],
        oversampling: u32, air_spacing: u32, side: u32, step_index: u32, seed: u32, hotspots: u32, face: u32,
        spark_count: u32, time: f32, dt: f32, period: f32, loop_blend: f32, aspect: f32, pixel: f32,
        douse_radius: f32, speed: f32, buoyancy: f32, pinch: f32, turbulence: f32, eddy_size: f32, stretch: f32,
        spread: f32, cooling: f32, cooling_scale: f32, cooling_contrast: f32, scroll: f32, margin: f32,
        fuel_strength: f32, flicker: f32, glow: f32, dither: f32,
        rim: f32,
    }
}

impl Frame {
    /// Sets the fields that follow from the scene and the size.
    pub fn set_scene(&mut self, scene: &Scene, layout: &Layout) {
        let s = &scene.settings;
        let sides = |size: Size| [size.width, size.height];
        *self = Self {
            parameters: std::array::from_fn(|slot| scene.parameters.get(slot).copied().unwrap_or(0.0)),
            grid: sides(layout.grid),
            shown: sides(layout.size).map(|pixels| pixels as f32 / layout.cell_side as f32),
            air_points: sides(layout.air_points()),
            oversampling: layout.oversampling,
            air_spacing: layout.air_spacing(),
            seed: s.seed,
            hotspots: scene.fuel.is_hotspots().into(),
            face: s.face as u32,
            spark_count: if s.is_plain() { 0 } else { s.sparks },
            aspect: layout.grid.aspect(),
            pixel: 1.0 / layout.size.height as f32,
            speed: s.speed,
            buoyancy: s.buoyancy,
            pinch: s.pinch,
            turbulence: s.turbulence,
            eddy_size: s.eddy_size,
            stretch: s.stretch,
            cooling: if s.cooling == Cooling::None { 0.0 } else { COOLING_RATE * s.cooling_strength },
            cooling_scale: s.cooling_scale,
            cooling_contrast: s.cooling_contrast,
            scroll: s.scroll,
            margin: s.margin,
            fuel_strength: s.fuel_strength,
            flicker: s.flicker,
            glow: GLOW_SHARE * s.glow,
            dither: s.dither.into(),
            rim: if scene.fuel.is_picture() && matches!(s.face, Face::Dark | Face::Own) { RIM } else { 0.0 },
            ..*self
        };
    }

    /// Sets the fields that change from step to step. All of them repeat with the clock's period.
    pub fn set_tick(&mut self, tick: Tick, clock: &Clock, settings: &Settings, layout: &Layout) {
        let (time, period) = (tick.time.as_secs_f64(), clock.period().as_secs_f64());
        let blend = (1.0 - (period - time) / (period / 2.0).min(MAX_LOOP_BLEND)).max(0.0) as f32;
        (self.time, self.period, self.dt) = (time as f32, period as f32, tick.length.as_secs_f32());
        self.loop_blend = blend * blend * (3.0 - 2.0 * blend);
        self.spread = spread(settings, layout) * tick.length.div_duration_f32(STEP);
        self.layers = [0, 1].map(|which| layer(which, time, period, settings));

        self.step_index = tick.index as u32;
        let scrolled = scrolled(tick.index, settings.scroll, layout.grid.height);
        self.map_scroll = self.map_size.map(|side| scrolled % side.max(1));
        let mut random = random(settings, tick.index);
        let is_random = settings.cooling == Cooling::Random;
        self.map_jump = self.map_size.map(|side| if is_random { random.i32(0..side.max(1)) } else { 0 });
    }
}

/// The mean square of the neighbours' distance along an axis, in cells, for a step of 1/60 s.
pub(super) fn spread(settings: &Settings, layout: &Layout) -> f32 {
    let (off_axis, count) = match settings.neighbours {
        Neighbours::Diagonal => (4.0, 4.0),
        Neighbours::Orthogonal => (2.0, 4.0),
        Neighbours::Eight => (6.0, 8.0),
    };
    let radius = (settings.radius * layout.grid.height as f32).powi(2).max(MIN_SPREAD);
    radius * off_axis / (count + f32::from(settings.centre))
}

/// The tutorial's `k`, signed: it grows at each step, and starts again once it reaches the rows.
fn scrolled(step: u64, scroll: f32, rows: u32) -> i32 {
    let steps_to_wrap = (f64::from(rows) / f64::from(scroll.abs())).ceil() as u64;
    (f64::from(scroll) * (step % steps_to_wrap) as f64) as i32
}

fn layer(which: u64, time: f64, period: f64, settings: &Settings) -> Layer {
    let lives = (period * f64::from(settings.churn) / 2.0).round().max(1.0);
    let lived = time / period * lives + which as f64 / 2.0;
    let (age, mut random) = (lived.fract() as f32, random(settings, 2 * (lived as u64 % lives as u64) + which));
    let (sine, cosine) = (TAU * random.f32()).sin_cos();
    Layer {
        origin: [random.f32(), random.f32()],
        turn: [cosine, sine],
        age: (age - 0.5) * (period / lives) as f32,
        weight: (PI * age).sin(),
        padding: [0.0; 2],
    }
}

fn random(settings: &Settings, index: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(u64::from(settings.seed) << 32 ^ index)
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
