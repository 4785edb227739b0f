//! Fills the uniform from a fire's state.

use std::f32::consts::{PI, TAU};

use super::burning::{Blend, Fire};
use super::clock::STEP;
use super::frame::{Frame, Generation};
use super::phases::Life;
use super::scale::Scale;
use crate::scene::{Area, MAX_PARAMETERS, Obstacle, TILE};
use crate::{Cooling, Easing, Face, Role, Size};

/// Heat lost in a second at a cooling strength of 1.
const COOLING_RATE: f32 = 0.68;
/// The share of the flames' light that a glow of 1 spreads around.
const GLOW_SHARE: f32 = 0.18;
/// A face that may be dark needs this much fire all round it to be read, in picture heights.
const RIM: f32 = 0.012;
/// The longest stretch at the end of a loop over which the flow turns into its start, in seconds.
const MAX_LOOP_BLEND: f64 = 4.0;
/// The same for a shader's fuel, which burns in two places meanwhile.
const MAX_FUEL_BLEND: f64 = 0.25;
/// `frame.cooling_kind` for an image. The others are [`Cooling`]'s own numbers.
const COOLING_IMAGE: u32 = 4;

impl Frame {
    /// For a grid that has not just been resized.
    pub fn new(fire: &Fire) -> Self {
        let (scene, Fire { layout, phases, clock, canvas, progress, feeding, dance, .. }) = (&fire.program.scene, fire);
        let (s, tick, scale) = (&scene.settings, phases.tick.unwrap_or_default(), Scale::of(&scene.settings));
        let sides = |size: Size| [size.width, size.height];
        let random = |index: u64| fastrand::Rng::with_seed(u64::from(s.seed) << 32 ^ index);

        let (time, period) = (tick.time.as_secs_f64(), clock.period(s).as_secs_f64());
        let blend =
            |longest: f64| Easing::Ease.apply((1.0 - (period - time) / (period / 2.0).min(longest)).max(0.0)) as f32;
        let arrived = fire.blend.as_ref().map_or(1.0, Blend::arrived);
        let (sound, cooling_strength) = (fire.sound.unwrap_or_default(), s.cooling_strength * dance.cooling);
        let place = scene.fuel.place(s, layout.cells);
        let mask_at = |place: Area| match &fire.fuel {
            Some(fuel) if !scene.has(Role::Fuel) => fuel.mask.area_at(place).corners(),
            _ => place.corners(),
        };
        let mut parameters = [[0.0; MAX_PARAMETERS]; 3];
        scene.parameters().for_each(|(parameter, value)| parameters[parameter.role as usize][parameter.slot] = value);

        let cooling_kind = if scene.cooling.is_image() { COOLING_IMAGE } else { s.cooling as u32 };
        let (map_period, rows) = ((TILE.width as f32 * s.cooling_scale) as u32, layout.largest_map.height);
        let widest = if cooling_kind == Cooling::Map as u32 { map_period } else { u32::MAX };
        let map_size = [layout.largest_map.width.min(widest) as i32, rows as i32];
        // A whole number of tiles down the grid leaves no seam where the scroll wraps.
        let tiles_down = (rows as f32 / (2 * map_period) as f32).round().max(1.0);
        let mut jump = random(tick.index);

        let obstacle = scene.fit.as_ref().and_then(|fit| fit.obstacle.as_ref());
        let douse = canvas.dousing.unwrap_or_default();
        Self {
            parameters,
            generations: phases.generations.map(|life| Generation::new(life, random(life.identity))),
            place: if s.face == Face::Curtain { Area::WHOLE } else { place }.corners(),
            mask_area: mask_at(place),
            swept_area: mask_at(feeding.map_or(place, |feeding| feeding.from)),
            face_area: fire.fuel.as_ref().map_or(Area::EMPTY, |fuel| fuel.face.area_at(place)).corners(),
            obstacle_area: obstacle.map_or(Area::EMPTY, |obstacle| obstacle.cover.area()).corners(),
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
            bands: sound.bands,
            spectrum: sound.spectrum,
            blend: [1.0 - arrived, arrived],
            air_spacing: layout.air_spacing(),
            side: fire.resources.textures["heat"].side as u32,
            step_index: tick.index as u32,
            seed: s.seed,
            hotspots: scene.fuel.is_hotspots().into(),
            face: s.face as u32,
            spark_count: s.sparks,
            cooling_kind,
            map_period,
            layers: layout.layers,
            old_layers: layout.layers,
            lap: (tick.middle.as_nanos() / clock.period(s).as_nanos()) as u32,
            front: s.front as u32,
            sweeps: feeding.map_or(0, |feeding| feeding.sweeps),
            time: time as f32,
            dt: tick.length.as_secs_f32(),
            period: period as f32,
            loop_blend: blend(MAX_LOOP_BLEND),
            aspect: layout.grid.aspect(),
            pixel: 1.0 / layout.size.height as f32,
            douse_radius: douse.radius,
            speed: s.speed * scale.speed * dance.speed,
            buoyancy: s.buoyancy,
            pinch: s.pinch * scale.speed,
            turbulence: s.turbulence * scale.speed * dance.turbulence,
            eddy_size: s.eddy_size * scale.length,
            stretch: s.stretch,
            variance: layout.variance(s) * tick.length.div_duration_f32(STEP),
            cooling: if s.cooling == Cooling::None { 0.0 } else { COOLING_RATE * cooling_strength * scale.rate },
            cooling_strength,
            cooling_scale: s.cooling_scale * scale.length,
            cooling_contrast: s.cooling_contrast,
            margin: s.margin,
            fuel_strength: s.fuel_strength * dance.fuel,
            // Bands of colour only nest if the layers under them are about equally hot.
            flicker: if s.layers > 1 && s.is_plain() { 0.25 * s.flicker } else { s.flicker },
            glow: GLOW_SHARE * s.glow * dance.glow,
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
            brightness: s.brightness * dance.brightness,
            smoke: s.smoke,
            exposure: s.shutter * s.time_scale * clock.frame.unwrap_or(STEP).as_secs_f32(),
            spray: (scene.obstacle == Some(Obstacle::FuelBox)).into(),
            lit: progress.lit,
            burnt: progress.burnt,
            quench: progress.quench / s.time_scale.max(0.01),
            fuel_blend: blend(MAX_FUEL_BLEND),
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
