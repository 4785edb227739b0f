//! Seeded noise that tiles without a seam, and the turbulence made from it.

use super::plane::Plane;
use super::size::Size;

/// The size of every noise tile.
pub(crate) const TILE: Size = Size::new(256, 256);

/// What a noise is for. Each purpose gets other numbers from the same seed.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Cooling,
    Eddies,
    Ripples,
    Flicker,
    Wrinkles,
    Patches,
    Fronts,
    Folds,
}

/// Noise with mean 0 and deviation 1. An octave is a blur radius in texels and its weight.
pub(super) fn tile(seed: u32, purpose: Purpose, octaves: &[(usize, f32)]) -> Plane {
    let mut random = fastrand::Rng::with_seed(u64::from(seed) << 8 | purpose as u64);
    let silence = Plane::from_fn(TILE, |_, _| 0.0);
    let sum = octaves.iter().fold(silence, |sum, &(radius, weight)| {
        let octave = Plane::from_fn(TILE, |_, _| random.f32() - 0.5).blurred(radius).normalised();
        sum.zip(&octave, |sum, value| sum + weight * value)
    });
    sum.normalised()
}

/// The noise that stirs the gas and varies the fuel.
pub(crate) struct Turbulence {
    /// For each texel: the large eddies' x and y, the fine ripples' x and y.
    pub swirl: Vec<[f32; 4]>,
    pub flicker: Plane,
    /// The x and y of the eddies that each layer has for itself.
    pub wrinkles: [Plane; 2],
    /// Where a layer's fuel is rich, and where it is sooty.
    pub patches: Plane,
    /// What makes the fronts of ignition and burning out ragged.
    pub tatters: Plane,
}

impl Turbulence {
    pub(super) fn new(seed: u32) -> Self {
        let [eddies_x, eddies_y] = curl(&tile(seed, Purpose::Eddies, &[(10, 1.0), (5, 0.35)]));
        let [ripples_x, ripples_y] = curl(&tile(seed, Purpose::Ripples, &[(3, 1.0), (2, 0.3)]));
        let planes = [eddies_x, eddies_y, ripples_x, ripples_y];
        Self {
            swirl: (0..TILE.count()).map(|i| planes.each_ref().map(|plane| plane.values[i])).collect(),
            flicker: tile(seed, Purpose::Flicker, &[(4, 1.0), (2, 0.8), (1, 0.5)]),
            wrinkles: curl(&tile(seed, Purpose::Wrinkles, &[(7, 1.0), (3, 0.25)])),
            patches: tile(seed, Purpose::Patches, &[(6, 1.0), (3, 0.2)]),
            tatters: tile(seed, Purpose::Fronts, &[(10, 1.0), (4, 0.42), (1, 0.12)]),
        }
    }
}

/// Four parts of a tile that lie far apart, so that one sample gives each of four layers its own
/// noise. The bytes cover four deviations either way.
pub(crate) fn four_draws(tile: &Plane) -> Vec<[u8; 4]> {
    let draws = [(0, 0), (97, 40), (45, 151), (170, 203)];
    let byte = |value: f32| (127.5 + value * (127.5 / 4.0)).round() as u8;
    TILE.points().map(|(x, y)| draws.map(|(dx, dy)| byte(tile.at(x as i32 + dx, y as i32 + dy)))).collect()
}

/// Velocities along the contours of `potential`: they swirl, and neither gather nor spread heat.
pub(super) fn curl(potential: &Plane) -> [Plane; 2] {
    [(0, 1), (-1, 0)].map(|(dx, dy)| {
        Plane::from_fn(TILE, |x, y| potential.at(x + dx, y + dy) - potential.at(x - dx, y - dy)).normalised()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_are_as_smooth_across_their_edges_as_inside() {
        let noise = tile(7, Purpose::Cooling, &[(6, 1.0), (2, 0.4)]);
        let across = |x: i32| (0..256).map(|y| (noise.at(x, y) - noise.at(x - 1, y)).abs()).sum::<f32>();
        let down = |y: i32| (0..256).map(|x| (noise.at(x, y) - noise.at(x, y - 1)).abs()).sum::<f32>();
        let usual = (1..256).map(across).sum::<f32>() / 255.0;
        assert!(usual > 0.0 && across(0) < 1.5 * usual && down(0) < 1.5 * usual);
    }
}
