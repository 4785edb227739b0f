//! The folds within a sheet of flame: pockets for young gas, and crumples for old. Lengths are in texels
//! of a noise tile.

use std::sync::{LazyLock, OnceLock};

use super::cloth::{Cloth, Facet};
use super::noise::{self, Purpose};
use super::plane::Plane;
use super::size::Size;

/// There is a tile for one to four times this many rows of heat, since one is slow to make.
const ROWS_STEP: u32 = 180;
/// Its side, for each of those steps. Sharper folds would break into beads.
const SIDE_STEP: u32 = 128;
/// Points of the cloth along a texel's side.
const THREADS: f32 = 1.3;
/// What a byte of 255 stands for. `smooth/folds.wgsl` agrees.
const MOST_PLIES: f32 = 8.0;
/// No fold has more than this many times the light around it.
const TALLEST_PEAK: f32 = 12.0;

/// The hills that become pockets: their blur radius, a further one along the flow, and how round the creases
/// between them are. They are tall, since slow gas squeezes them.
const HILL_GRAIN: usize = 5;
const HILL_LENGTH: usize = 11;
const CREASE: f32 = 0.4;
/// How far a hill swells, sinks, and comes towards the eye.
const SWELL: f32 = 2.4;
const SAG: f32 = 9.6;
const BULGE: f32 = 5.5;
/// What keeps the pockets from hanging alike.
const SWAY: Push = Push { grain: 6, length: 9, distance: 2.0, patchiness: 0 };
/// How closely their light keeps to their rims. It grows by these powers of e with nearness, and falls on their backs.
const RIM_POWER: f32 = 0.85;
const NEAR_POCKETS: f32 = 0.11;
const BACK_DIMMING: f32 = 3.0;

/// Fine wrinkles come first, so that the coarser pushes draw them out into streaks.
const CRUMPLING: [Push; 3] = [
    Push { grain: 1, length: 3, distance: 0.9, patchiness: 2 },
    Push { grain: 2, length: 6, distance: 3.4, patchiness: 1 },
    Push { grain: 5, length: 12, distance: 10.0, patchiness: 0 },
];
/// Their light follows this power of their area, and grows by this power of e with nearness.
const THINNING: f32 = 0.7;
const NEAR_CRUMPLES: f32 = 0.04;
/// The blur radius of the patches in which a cloth is rough or smooth.
const PATCH_GRAIN: usize = 9;

/// A random push, in all three directions.
struct Push {
    /// Its blur radius, and that of a further blur along the flow.
    grain: usize,
    length: usize,
    distance: f32,
    /// The power to which it follows the rough patches.
    patchiness: i32,
}

pub(crate) struct FoldTile {
    pub size: Size,
    /// The root of the plies of pockets and of crumples, and of both blurred, with y up. The tile has no seam.
    pub texels: Vec<[u8; 4]>,
}

impl FoldTile {
    /// One that is as sharp as these rows of heat can show. They all show the same folds.
    pub fn for_rows(rows: u32) -> &'static Self {
        static TILES: [OnceLock<FoldTile>; 4] = [const { OnceLock::new() }; 4];
        let steps = (rows / ROWS_STEP).clamp(1, TILES.len() as u32);
        TILES[steps as usize - 1].get_or_init(|| Self::new(steps * SIDE_STEP))
    }

    fn new(side: u32) -> Self {
        let [young, old] = [pockets, crumples].map(|cloth| evened(cloth(side, THREADS)));
        let planes = [&young, &old, &young.blurred(1), &old.blurred(1)];
        let byte = |plies: f32| (255.0 * (plies / MOST_PLIES).sqrt()).round() as u8;
        let texels = (0..young.values.len()).map(|index| planes.map(|plane| byte(plane.values[index]))).collect();
        Self { size: Size::new(side, side), texels }
    }
}

/// Soot gathers where a pocket turns away, and on its near side. That leaves a rim that is crisp outside
/// and fades inwards.
fn pockets(side: u32, threads: f32) -> Plane {
    let hills = noise::tile(0, Purpose::Folds, &[(HILL_GRAIN, 1.0)]).boxed(HILL_LENGTH).normalised();
    let hills = hills.map(|value| (CREASE * value.hypot(CREASE)).tanh()).blurred(1).normalised();
    let [rising, leftward] = noise::curl(&hills);
    let up = rising.zip(&hills, |slope, height| -SWELL * slope - SAG * height);
    let hanging = [leftward.map(|slope| SWELL * slope), up, hills.map(|height| BULGE * height)];
    let light = |Facet { area, facing, nearness }| {
        let turned = (1.0 - facing * facing).max(0.0).powf(RIM_POWER);
        area * turned * (NEAR_POCKETS * nearness + BACK_DIMMING * facing.min(0.0)).exp()
    };
    // Sharp rows would show as stairs once squeezed.
    Cloth::flat().pushed(&hanging).pushed(&SWAY.planes()).seen_through(side, threads, light).boxed(1)
}

fn crumples(side: u32, threads: f32) -> Plane {
    let cloth = CRUMPLING.iter().fold(Cloth::flat(), |cloth, push| cloth.pushed(&push.planes()));
    let light = |facet: Facet| facet.area.powf(THINNING) * (NEAR_CRUMPLES * facet.nearness).exp();
    cloth.seen_through(side, threads, light)
}

impl Push {
    fn planes(&self) -> [Plane; 3] {
        /// From 0 to 2.
        static ROUGHNESS: LazyLock<Plane> = LazyLock::new(|| {
            noise::tile(1, Purpose::Folds, &[(PATCH_GRAIN, 1.0)]).map(|value| 1.0 + (0.7 * value).tanh())
        });
        [0, 1, 2].map(|axis| {
            let noise = noise::tile(3 * self.grain as u32 + axis, Purpose::Folds, &[(self.grain, 1.0)]);
            let noise = noise.boxed(self.length).normalised();
            noise.zip(&ROUGHNESS, |noise, roughness| noise * self.distance * roughness.powi(self.patchiness))
        })
    }
}

/// Brings the mean near each place to about 1, so that folds do not blotch a flame.
fn evened(plies: Plane) -> Plane {
    let around = plies.blurred(plies.size.width as usize / 16);
    let even = plies.zip(&around, |plies, around| plies / (around + plies / TALLEST_PEAK));
    let mean = even.values.iter().sum::<f32>() / even.values.len() as f32;
    even.map(|plies| plies / mean)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plies_of(rows: u32, channel: usize) -> Plane {
        let FoldTile { size, texels } = FoldTile::for_rows(rows);
        let values = texels.iter().map(|texel| MOST_PLIES * (f32::from(texel[channel]) / 255.0).powi(2)).collect();
        Plane { size: *size, values }
    }

    #[test]
    fn no_thread_shows() {
        for cloth in [pockets, crumples] {
            let [usual, dense] = [THREADS, 3.0 * THREADS].map(|threads| evened(cloth(256, threads)));
            let error = usual.zip(&dense, |usual, dense| (usual.sqrt() - dense.sqrt()).abs());
            let beyond = |limit: f32| error.values.iter().filter(|&&error| error > limit).count();
            assert!(beyond(0.15) == 0 && 1000 * beyond(0.06) < error.values.len());
        }
    }

    #[test]
    fn folds_keep_the_light_have_no_seam_and_are_the_same_at_any_size() {
        for channel in 0..2 {
            let [coarse, fine] = [180, 360].map(|rows| plies_of(rows, channel));
            let mean = fine.values.iter().sum::<f32>() / fine.values.len() as f32;
            assert!((mean - 1.0).abs() < 0.02 && fine.values.iter().any(|&plies| plies > 3.0));

            let step = |dx, dy, at: i32| {
                let points = (0..256).map(|i| (dx * at + dy * i, dy * at + dx * i));
                points.map(|(x, y)| (fine.at(x, y) - fine.at(x - dx, y - dy)).abs()).sum::<f32>()
            };
            for (dx, dy) in [(1, 0), (0, 1)] {
                assert!(step(dx, dy, 0) < 1.5 * (1..256).map(|at| step(dx, dy, at)).sum::<f32>() / 255.0);
            }

            let halved = Plane::from_fn(coarse.size, |x, y| fine.at(2 * x, 2 * y)).normalised();
            let likeness = halved.zip(&coarse.normalised(), |a, b| a * b).values.iter().sum::<f32>() / (128.0 * 128.0);
            assert!(likeness > 0.85, "{likeness}");
        }
    }
}
