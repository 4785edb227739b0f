//! A cloth with no seam, which is pushed out of shape and then seen through. Lengths are in texels of a
//! noise tile.

use std::array::from_fn;

use super::noise::TILE;
use super::plane::Plane;
use super::size::Size;

const SIDE: usize = TILE.width as usize;
/// Cloth that is edge-on still curves, so it gets the threads for the root of this much stretch.
const SLACK: f32 = 0.5;

/// Across, up, and towards the eye.
pub(super) type Offset = [f32; 3];

/// How far each texel of a tile has moved.
pub(super) struct Cloth(Vec<Offset>);

/// The piece of cloth around one texel.
pub(super) struct Facet {
    /// 1 before it was pushed.
    pub area: f32,
    /// 1 if it faces the eye, 0 edge-on, and -1 if it shows its back.
    pub facing: f32,
    /// How far it has come towards the eye.
    pub nearness: f32,
}

impl Cloth {
    pub fn flat() -> Self {
        Self(vec![[0.0; 3]; TILE.count()])
    }

    /// Each point gets the push at the place that it has reached, so a push draws out the wrinkles of
    /// those before it.
    pub fn pushed(self, push: &[Plane; 3]) -> Self {
        let push = Vec::from_iter((0..TILE.count()).map(|index| push.each_ref().map(|plane| plane.values[index])));
        let moved = TILE.points().zip(self.0).map(|((x, y), offset)| {
            let (columns, lines) = (spline(x as f32 + offset[0], SIDE), spline(y as f32 + offset[1], SIDE));
            let further = blend(lines, |y| blend(columns, |x| push[y * SIDE + x]));
            from_fn(|axis| offset[axis] + further[axis])
        });
        Self(moved.collect())
    }

    /// Lets its points land on a square picture, at least `threads` to a texel each way, and adds up their
    /// light. It piles up where the cloth turns back.
    pub fn seen_through(&self, side: u32, threads: f32, light: impl Fn(Facet) -> f32) -> Plane {
        let tangents = Vec::from_iter(TILE.points().map(|(x, y)| self.tangents(x, y)));
        let lit = self.0.iter().zip(&tangents);
        let lit = lit.map(|(&[across, up, nearness], &tangents)| [across, up, light(Facet::new(tangents, nearness))]);
        let (lit, scale) = (Vec::from_iter(lit), side as f32 / SIDE as f32);
        let mut sum = Plane::from_fn(Size::new(side, side), |_, _| 0.0);
        for (x, y) in TILE.points() {
            // Cloth that is stretched needs more threads, or they would part and show as stripes.
            let count = |[x, y, _]: Offset| (threads * scale * (x * x + y * y + SLACK).sqrt()).ceil() as u32;
            let [columns, lines] = tangents[index(x + 1, y + 1)].map(count);
            let places =
                |first: u32, count: u32| (0..count).map(move |i| first as f32 + (i as f32 + 0.5) / count as f32);
            for place_y in places(y, lines) {
                let row = spline(x as f32, SIDE).map(|(x, _)| blend(spline(place_y, SIDE), |y| lit[y * SIDE + x]));
                for place_x in places(x, columns) {
                    let [across, up, light] = blend(weights(place_x - x as f32), |index| row[index]);
                    let place = [place_x + across, place_y + up].map(|place| place * scale);
                    land(&mut sum, place, light / (columns * lines) as f32);
                }
            }
        }
        sum
    }

    /// Where a step across and a step up now lead.
    fn tangents(&self, x: u32, y: u32) -> [Offset; 2] {
        let at = |x: u32, y: u32| self.0[index(x, y)];
        let ends = [(at(x + TILE.width - 1, y), at(x + 1, y)), (at(x, y + TILE.height - 1), at(x, y + 1))];
        from_fn(|step| from_fn(|axis| f32::from(axis == step) + 0.5 * (ends[step].1[axis] - ends[step].0[axis])))
    }
}

impl Facet {
    fn new([u, v]: [Offset; 2], nearness: f32) -> Self {
        let normal = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]);
        let area = normal.iter().map(|part| part * part).sum::<f32>().sqrt().max(f32::EPSILON);
        Self { area, facing: normal[2] / area, nearness }
    }
}

fn index(x: u32, y: u32) -> usize {
    y as usize % SIDE * SIDE + x as usize % SIDE
}

fn land(picture: &mut Plane, place: [f32; 2], light: f32) {
    let side = picture.size.width as usize;
    let [columns, lines] = place.map(|place| spline(place, side));
    for (line, share) in lines {
        let line = &mut picture.values[line * side..];
        columns.iter().for_each(|&(column, part)| line[column] += light * share * part);
    }
}

/// The three texels from a place on in a ring of `length`, with their weights.
fn spline(place: f32, length: usize) -> [(usize, f32); 3] {
    let ahead = place + length as f32;
    let first = (ahead as u32 % length as u32) as usize;
    let in_ring = |index: usize| if index < length { index } else { index - length };
    weights(ahead - ahead as u32 as f32).map(|(index, weight)| (in_ring(first + index), weight))
}

/// A quadratic B-spline.
fn weights(t: f32) -> [(usize, f32); 3] {
    [(0, 0.5 * (1.0 - t) * (1.0 - t)), (1, 0.5 + t * (1.0 - t)), (2, 0.5 * t * t)]
}

fn blend(taps: [(usize, f32); 3], point: impl Fn(usize) -> [f32; 3]) -> [f32; 3] {
    taps.into_iter().fold([0.0; 3], |[x, y, z], (index, weight)| {
        let [a, b, c] = point(index);
        [x + a * weight, y + b * weight, z + c * weight]
    })
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;

    fn pushed_by(push: impl Fn(f32) -> Offset) -> Cloth {
        Cloth::flat().pushed(&from_fn(|axis| Plane::from_fn(TILE, |x, _| push(x as f32 / SIDE as f32)[axis])))
    }

    #[test]
    fn a_cloth_that_only_slides_lies_evenly() {
        let plies = pushed_by(|_| [-7.3, 40.6, 5.0]).seen_through(128, 2.0, |facet| facet.area * facet.facing);
        assert!(plies.values.iter().all(|plies| (plies / 4.0 - 1.0).abs() < 0.02));
    }

    #[test]
    fn a_pleat_has_three_plies_of_which_one_shows_its_back() {
        let pleat = pushed_by(|x| [80.0 * (TAU * x).sin(), 0.0, 30.0 * (TAU * x).cos()]);
        let count = |light: fn(Facet) -> f32| [20, 128].map(|x| pleat.seen_through(256, 3.0, light).at(x, 9).round());
        assert_eq!(count(|facet| facet.area * facet.facing.abs()), [1.0, 3.0]);
        assert_eq!(count(|facet| facet.area * facet.facing), [1.0, 1.0]);
    }
}
