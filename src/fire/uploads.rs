//! Puts a scene's bitmaps on the GPU, and leaves those that are there already.

use std::sync::Arc;

use half::f16;

use super::resources::Resources;
use crate::scene::{TILE, four_draws};
use crate::{Rule, Scene};

/// `before` is the scene that the GPU holds now, if it has one of the same rule.
pub(super) fn upload(resources: &mut Resources, scene: &Scene, before: Option<&Scene>) {
    let is_known = |fit| before.and_then(|old| old.fit.as_ref()).is_some_and(|old| Arc::ptr_eq(old, fit));
    if let Some(fit) = scene.fit.as_ref().filter(|&fit| !is_known(fit)) {
        resources.upload("mask", fit.mask.size, &fit.mask.values);
        resources.upload("face", fit.face.size, fit.face.values.as_flattened());
        if let Some(table) = &fit.cooling_table {
            resources.upload("cooling_table", table.size, bytemuck::cast_slice(&table.values));
        }
    }

    if before
        .is_some_and(|old| Arc::ptr_eq(&old.cooling, &scene.cooling) && Arc::ptr_eq(&old.turbulence, &scene.turbulence))
    {
        return;
    }
    let (pattern, turbulence) = (&scene.cooling.tile.values, &scene.turbulence);
    let tatters: Vec<f16> = turbulence.tatters.values.iter().copied().map(f16::from_f32).collect();
    resources.upload("tatters", TILE, bytemuck::cast_slice(&tatters));
    if scene.settings.rule == Rule::Classic {
        return resources.upload("cooling_tile", TILE, bytemuck::cast_slice(pattern));
    }
    let swirl: Vec<f16> = turbulence.swirl.as_flattened().iter().copied().map(f16::from_f32).collect();
    resources.upload("swirl", TILE, bytemuck::cast_slice(&swirl));
    let pairs = pattern.iter().zip(&turbulence.flicker.values);
    let chill: Vec<[f16; 2]> = pairs.map(|(&chill, &flicker)| [chill, flicker].map(f16::from_f32)).collect();
    resources.upload("chill", TILE, bytemuck::cast_slice(&chill));
    let [across, along] = &turbulence.wrinkles;
    for (name, tile) in [
        ("own_across", across),
        ("own_along", along),
        ("own_chill", &scene.cooling.tile),
        ("patches", &turbulence.patches),
    ] {
        resources.upload(name, TILE, four_draws(tile).as_flattened());
    }
}
