//! Puts a scene's bitmaps on the GPU, and leaves those that are there already.

use std::sync::Arc;

use half::f16;

use super::resources::Resources;
use super::shorthand::size_of_texture;
use crate::scene::{FoldTile, TILE, four_draws};
use crate::{FuelFrame, Rule, Scene};

/// `before` is the scene that the GPU holds now, if it has one of the same rule.
pub(super) fn upload(resources: &mut Resources, scene: &Scene, before: Option<&Scene>) {
    let is_known = |fit| before.and_then(|old| old.fit.as_ref()).is_some_and(|old| Arc::ptr_eq(old, fit));
    if let Some(fit) = scene.fit.as_ref().filter(|&fit| !is_known(fit)) {
        if let Some(obstacle) = &fit.obstacle {
            resources.upload("obstacle", obstacle.cover.size, &obstacle.cover.values);
            resources.upload("obstacle_map", obstacle.map_size, &halves(obstacle.map.as_flattened()));
        }
        if let Some(table) = &fit.cooling_table {
            resources.upload("cooling_table", table.size, bytemuck::cast_slice(&table.values));
        }
    }

    let is_layered = |scene: &Scene| scene.settings.layers > 1;
    let has_noise =
        |old: &Scene| Arc::ptr_eq(&old.cooling, &scene.cooling) && Arc::ptr_eq(&old.turbulence, &scene.turbulence);
    if before.is_some_and(|old| has_noise(old) && is_layered(old) == is_layered(scene)) {
        return;
    }
    let (pattern, turbulence) = (&scene.cooling.tile, &scene.turbulence);
    resources.upload("tatters", TILE, &halves(&turbulence.tatters.values));
    if scene.settings.rule == Rule::Classic {
        return resources.upload("cooling_tile", TILE, bytemuck::cast_slice(&pattern.values));
    }
    // The finest of the pattern would put teeth on the sheets' rims.
    let pattern = if is_layered(scene) { &pattern.blurred(1).normalised() } else { pattern };
    resources.upload("swirl", TILE, &halves(turbulence.swirl.as_flattened()));
    let pairs = pattern.values.iter().zip(&turbulence.flicker.values);
    let chill: Vec<[f16; 2]> = pairs.map(|(&chill, &flicker)| [chill, flicker].map(f16::from_f32)).collect();
    resources.upload("chill", TILE, bytemuck::cast_slice(&chill));
    let [across, along] = &turbulence.wrinkles;
    for (name, tile) in
        [("own_across", across), ("own_along", along), ("own_chill", pattern), ("patches", &turbulence.patches)]
    {
        resources.upload(name, TILE, four_draws(tile).as_flattened());
    }
}

pub(super) fn upload_folds(resources: &mut Resources, rows: u32) {
    let FoldTile { size, texels } = FoldTile::for_rows(rows);
    if size_of_texture(resources.textures["folds"].read().texture()) != *size {
        resources.upload("folds", *size, texels.as_flattened());
    }
}

pub(super) fn upload_fuel(resources: &mut Resources, FuelFrame { mask, face }: &FuelFrame, before: Option<FuelFrame>) {
    if !before.as_ref().is_some_and(|old| Arc::ptr_eq(&old.mask, mask)) {
        resources.upload("mask", mask.size, &mask.values);
    }
    if !before.is_some_and(|old| Arc::ptr_eq(&old.face, face)) {
        resources.upload("face", face.size, face.values.as_flattened());
    }
}

fn halves(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|&value| f16::from_f32(value).to_ne_bytes()).collect()
}
