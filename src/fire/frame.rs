//! The uniform that every pass reads. `shaders/shared/frame.wgsl` explains each field.

use bytemuck::{Pod, Zeroable};

use crate::scene::MAX_PARAMETERS;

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
        parameters: [[f32; MAX_PARAMETERS]; 3], generations: [Generation; 2], spectrum: [u8; 32],
        place: [f32; 4], mask_area: [f32; 4], swept_area: [f32; 4], face_area: [f32; 4],
        obstacle_area: [f32; 4], fuel_area: [f32; 4], douse: [f32; 4],
        grid: [u32; 2], old_grid: [u32; 2], shown: [f32; 2], pointer: [f32; 2], air_points: [u32; 2],
        map_size: [i32; 2], map_scroll: [i32; 2], map_jump: [i32; 2], map_step: [f32; 2],
        bands: [u8; 8], blend: [f32; 2],
        air_spacing: u32, side: u32, step_index: u32, seed: u32, hotspots: u32, face: u32,
        spark_count: u32, cooling_kind: u32, map_period: u32, layers: u32, old_layers: u32, lap: u32,
        front: u32, sweeps: u32,
        time: f32, dt: f32, period: f32, loop_blend: f32, aspect: f32, pixel: f32, douse_radius: f32,
        speed: f32, buoyancy: f32, pinch: f32, turbulence: f32, eddy_size: f32, stretch: f32, variance: f32,
        cooling: f32, cooling_strength: f32, cooling_scale: f32, cooling_contrast: f32, margin: f32,
        fuel_strength: f32, flicker: f32, glow: f32, dither: f32, rim: f32,
        flame_size: f32, flame_rate: f32, surge: f32, puffs: f32, puff_phase: f32, puff_rate: f32, root: f32, blue: f32,
        brightness: f32, smoke: f32, exposure: f32, lit: f32, burnt: f32, quench: f32, fuel_blend: f32, spray: f32,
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
