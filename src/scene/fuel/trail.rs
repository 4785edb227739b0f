//! Joins a clip's fuel to where it was a frame ago, so that fast movement leaves an unbroken trail.
//!
//! Each place that has gained fuel is joined by a line to the nearest that has lost some, and the
//! other way round. That needs no tracking, and leaves alone what stands still.

use super::patch::Patch;
use crate::scene::size::Size;

/// The most rows and columns of the grid that this is worked out on.
const ROWS: u32 = 135;
const MAX_COLUMNS: u32 = 512;
/// In rows. Anything that went further has jumped.
const LONGEST_TRAIL: i32 = 60;
/// The most places of each kind that are looked at.
const MOST_ENDS: usize = 800;
/// In rows. A line may be this much over twice as long as the shortest from its far end.
const DETOUR: f32 = 6.0;

type Cell = [i32; 2];

/// Where a mask has fuel, on a coarse grid.
pub(in crate::scene) struct Footprint {
    size: Size,
    has_fuel: Vec<bool>,
}

impl Footprint {
    pub fn of(mask: &Patch<u8>) -> Self {
        let size = mask.size.with_rows(ROWS.min(mask.size.height), MAX_COLUMNS);
        let middle = |at: u32, cells: u32, values: u32| (2 * at + 1) * values / (2 * cells);
        let value = |(x, y): (u32, u32)| {
            let (column, row) = (middle(x, size.width, mask.size.width), middle(y, size.height, mask.size.height));
            mask.values[(row * mask.size.width + column) as usize]
        };
        Self { size, has_fuel: size.points().map(|cell| value(cell) >= 128).collect() }
    }

    /// `mask`, whose footprint this is, with the trail from `before`. `None` if nothing has moved.
    pub fn trailed(&self, mask: &Patch<u8>, before: &Self) -> Option<Patch<u8>> {
        let (gained, lost) = (self.without(before), before.without(self));
        let (mut trail, width) = (vec![false; self.size.count()], self.size.width);
        for (from, to) in joins(&gained, &lost).chain(joins(&lost, &gained)) {
            let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
            for step in 0..=steps {
                let [x, y] = [0, 1].map(|i| (from[i] * (steps - step) + to[i] * step + steps / 2) / steps);
                trail[(y * width as i32 + x) as usize] = true;
            }
        }
        trail.contains(&true).then(|| {
            let (mut mask, size) = (mask.clone(), mask.size);
            let columns = Vec::from_iter((0..size.width).map(|x| (x * width / size.width) as usize));
            for (y, values) in (0..).zip(mask.values.chunks_mut(columns.len())) {
                let row = &trail[(y * self.size.height / size.height * width) as usize..];
                values.iter_mut().zip(&columns).filter(|&(_, &x)| row[x]).for_each(|(value, _)| *value = 255);
            }
            mask
        })
    }

    fn without(&self, other: &Self) -> Vec<Cell> {
        let cells = self.size.points().zip(self.has_fuel.iter().zip(&other.has_fuel));
        let only_here = cells.filter(|&(_, (&here, &there))| here && !there && self.size == other.size);
        let all: Vec<Cell> = only_here.map(|((x, y), _)| [x as i32, y as i32]).collect();
        all.iter().copied().step_by(all.len() / MOST_ENDS + 1).collect()
    }
}

fn joins<'a>(starts: &'a [Cell], ends: &'a [Cell]) -> impl Iterator<Item = (Cell, Cell)> + 'a {
    starts.iter().filter_map(|&start| {
        let (length, end) = nearest(start, ends)?;
        // An end that belongs with something much nearer is no partner of this start.
        let is_partner = length <= 2.0 * nearest(end, starts)?.0 + DETOUR;
        (is_partner && length <= LONGEST_TRAIL as f32).then_some((start, end))
    })
}

fn nearest([x, y]: Cell, others: &[Cell]) -> Option<(f32, Cell)> {
    let squared = |&[other_x, other_y]: &Cell| (other_x - x).pow(2) + (other_y - y).pow(2);
    others.iter().min_by_key(|other| squared(other)).map(|other| ((squared(other) as f32).sqrt(), *other))
}
