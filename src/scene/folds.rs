//! The folds within a sheet of flame: a cloth is pushed out of shape, and then seen through.

use std::sync::OnceLock;

use super::noise::{self, Purpose, TILE};
use super::plane::Plane;
use super::size::Size;

/// There is a tile for one to four times this many rows of heat, since making one takes 30 to 150 ms.
const ROWS_STEP: u32 = 180;
/// Its side, for each of those steps. Sharper folds would break into beads.
const SIDE_STEP: u32 = 140;
/// Points of the cloth along a texel's side.
const THREADS: u32 = 3;
/// Cloth fades away as it is stretched this many times, since its threads would part and show as stripes.
const MOST_STRETCH: f32 = 3.7;
/// What a byte of 255 stands for. `smooth/folds.wgsl` agrees.
const MOST_PLIES: f32 = 8.0;

/// Young gas hangs in pockets, with cusps between them.
const POCKETS: Cloth =
    Cloth { grain: 4, bulge: 3.6, sag: 7.5, crumple: [4.4, 0.0], contrast: 1.5, thinning: 0.05, blur: 1 };
const CRUMPLES: Cloth =
    Cloth { grain: 3, bulge: 3.0, sag: 2.4, crumple: [5.8, 2.3], contrast: 0.8, thinning: 0.0, blur: 0 };

/// Lengths are in texels of a noise tile.
struct Cloth {
    /// The blur radius of its hills.
    grain: usize,
    /// How far a hill swells, and how far it sinks.
    bulge: f32,
    sag: f32,
    /// How far all is pushed about at random, coarsely and finely.
    crumple: [f32; 2],
    /// Hills are brighter by this power of e, so that some plies stand out and others fade.
    contrast: f32,
    /// How much it fades where it is stretched.
    thinning: f32,
    /// Rows of the finished tile to either side. Slow gas squeezes it, and sharp rows would show as stairs.
    blur: usize,
}

pub(crate) struct FoldTile {
    pub size: Size,
    /// The root of the plies of pockets and of crumples, with y up. The tile has no seam.
    pub texels: Vec<[u8; 2]>,
}

impl FoldTile {
    /// One that is as sharp as these rows of heat can show. They all show the same folds.
    pub fn for_rows(rows: u32) -> &'static Self {
        static TILES: [OnceLock<FoldTile>; 4] = [const { OnceLock::new() }; 4];
        let steps = (rows / ROWS_STEP).clamp(1, TILES.len() as u32);
        TILES[steps as usize - 1].get_or_init(|| Self::new(steps * SIDE_STEP))
    }

    fn new(side: u32) -> Self {
        let [pockets, crumples] = [POCKETS, CRUMPLES]
            .map(|cloth| evened(plies(&cloth.points(), side, THREADS * side).boxed(cloth.blur)).values);
        let byte = |plies: f32| (255.0 * (plies / MOST_PLIES).sqrt()).round() as u8;
        let texels = pockets.into_iter().zip(crumples).map(|(young, old)| [young, old].map(byte)).collect();
        Self { size: Size::new(side, side), texels }
    }
}

impl Cloth {
    /// For each texel of a noise tile: how far it moves across and up, and its light.
    fn points(&self) -> Vec<[f32; 3]> {
        let hills = noise::tile(0, Purpose::Folds, &[(self.grain, 1.0)]);
        let [rising, leftward] = noise::curl(&hills);
        let [coarse, fine] = self.crumple;
        let push = |seed| noise::tile(seed, Purpose::Folds, &[(self.grain, coarse), (2, fine)]);
        let across = push(1).zip(&leftward, |push, slope| coarse.hypot(fine) * push + self.bulge * slope);
        let up = push(2).zip(&rising, |push, slope| coarse.hypot(fine) * push - self.bulge * slope);
        let up = up.zip(&hills, |up, height| up - self.sag * height);
        let point = |(x, y): (i32, i32)| {
            let change = |plane: &Plane, dx, dy| 0.5 * (plane.at(x + dx, y + dy) - plane.at(x - dx, y - dy));
            let [a, b] = [1.0 + change(&across, 1, 0), change(&across, 0, 1)];
            let [c, d] = [change(&up, 1, 0), 1.0 + change(&up, 0, 1)];
            let (area, stretch) = (a * d - b * c, (a * a + c * c).max(b * b + d * d) / MOST_STRETCH.powi(2));
            let light = (self.contrast * hills.at(x, y)).exp();
            [across.at(x, y), up.at(x, y), light / (1.0 + self.thinning * area * area + stretch.powi(3))]
        };
        TILE.points().map(|(x, y)| point((x as i32, y as i32))).collect()
    }
}

/// Lets each point of a cloth land, and adds up their light. It piles up where the cloth turns back.
fn plies(points: &[[f32; 3]], side: u32, threads: u32) -> Plane {
    let tile = TILE.width as usize;
    let places = (0..threads).map(|thread| (thread * TILE.width) as f32 / threads as f32);
    let places: Vec<_> = places.map(|place| (place, spline(place, tile))).collect();
    let landing = |place: f32| spline(place * (side as f32 / tile as f32), side as usize);
    let mut sum = Plane::from_fn(Size::new(side, side), |_, _| 0.0);
    for &(y, lines) in &places {
        let row: Vec<_> = (0..tile).map(|x| blend(lines, |y| points[y * tile + x])).collect();
        for &(x, columns) in &places {
            let [across, up, light] = blend(columns, |x| row[x]);
            let columns = landing(x + across);
            for (line, share) in landing(y + up) {
                let line = &mut sum.values[line * side as usize..];
                columns.iter().for_each(|&(column, part)| line[column] += light * share * part);
            }
        }
    }
    sum
}

/// Brings the mean near each place to about 1, so that folds do not blotch a flame, and tames the peaks.
fn evened(plies: Plane) -> Plane {
    let around = plies.blurred(plies.size.width as usize / 36);
    let even = plies.zip(&around, |plies, around| plies / (around + 0.1 * plies));
    let mean = even.values.iter().sum::<f32>() / even.values.len() as f32;
    even.map(|plies| plies / mean)
}

/// The three texels around a place in a ring of `length`, with their weights on a quadratic B-spline.
fn spline(place: f32, length: usize) -> [(usize, f32); 3] {
    let ahead = place + length as f32;
    let (first, t) = (ahead as u32 % length as u32, ahead - ahead as u32 as f32);
    let after = |index: usize| if index + 1 == length { 0 } else { index + 1 };
    let [first, second] = [first as usize, after(first as usize)];
    [(first, 0.5 * (1.0 - t) * (1.0 - t)), (second, 0.5 + t * (1.0 - t)), (after(second), 0.5 * t * t)]
}

fn blend(taps: [(usize, f32); 3], point: impl Fn(usize) -> [f32; 3]) -> [f32; 3] {
    taps.into_iter().fold([0.0; 3], |[x, y, z], (index, weight)| {
        let [a, b, c] = point(index);
        [x + a * weight, y + b * weight, z + c * weight]
    })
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
    fn a_cloth_that_only_slides_lies_evenly() {
        let flat = plies(&vec![[-7.3, 40.6, 1.0]; TILE.count()], 180, THREADS * 180);
        assert!(flat.values.iter().all(|plies| (plies / (THREADS * THREADS) as f32 - 1.0).abs() < 0.01));
    }

    #[test]
    fn no_thread_shows() {
        for cloth in [POCKETS, CRUMPLES] {
            let [usual, dense] =
                [THREADS, 3 * THREADS].map(|threads| evened(plies(&cloth.points(), 180, threads * 180)));
            let error = usual.zip(&dense, |usual, dense| (usual.sqrt() - dense.sqrt()).abs());
            let worst = error.values.into_iter().fold(0.0, f32::max);
            assert!(worst < 0.1, "{worst}");
        }
    }

    #[test]
    fn folds_keep_the_light_have_no_seam_and_are_the_same_at_any_size() {
        for channel in 0..2 {
            let [coarse, fine] = [180, 360].map(|rows| plies_of(rows, channel));
            let mean = fine.values.iter().sum::<f32>() / fine.values.len() as f32;
            assert!((mean - 1.0).abs() < 0.02 && fine.values.iter().any(|&plies| plies > 3.0));

            let step = |dx, dy, at: i32| {
                let points = (0..280).map(|i| (dx * at + dy * i, dy * at + dx * i));
                points.map(|(x, y)| (fine.at(x, y) - fine.at(x - dx, y - dy)).abs()).sum::<f32>()
            };
            for (dx, dy) in [(1, 0), (0, 1)] {
                assert!(step(dx, dy, 0) < 1.5 * (1..280).map(|at| step(dx, dy, at)).sum::<f32>() / 279.0);
            }

            let halved = Plane::from_fn(coarse.size, |x, y| fine.at(2 * x, 2 * y)).normalised();
            let likeness = halved.zip(&coarse.normalised(), |a, b| a * b).values.iter().sum::<f32>() / (140.0 * 140.0);
            assert!(likeness > 0.85, "{likeness}");
        }
    }
}
