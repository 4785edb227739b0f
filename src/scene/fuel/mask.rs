//! A bitmap over part of the picture, and the ways that fuel masks are reshaped.

use crate::scene::{Area, Size};

/// Values that cover `area` of the picture, top row first. Outside it they are zero.
pub(crate) struct Layer<T> {
    pub area: Area,
    pub size: Size,
    pub values: Vec<T>,
}

impl<T: Copy + Default + PartialEq> Layer<T> {
    pub fn empty() -> Self {
        Self { area: Area::EMPTY, size: Size::new(1, 1), values: vec![T::default()] }
    }

    pub fn is_empty(&self) -> bool {
        self.values.iter().all(|value| *value == T::default())
    }

    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Layer<U> {
        Layer { area: self.area, size: self.size, values: self.values.into_iter().map(convert).collect() }
    }
}

impl Layer<u8> {
    /// Keeps only what lies within `thickness` values of an edge.
    pub(super) fn hollow(&mut self, thickness: usize) {
        let core = self.spread(thickness, u8::min);
        self.values.iter_mut().zip(core).for_each(|(value, core)| *value -= core);
    }

    /// A drawing of hairlines has too little fuel to catch, so its lines are widened and filled.
    pub(super) fn emboldened(mut self, reach: usize) -> Self {
        let total = |values: &[u8]| values.iter().map(|&value| usize::from(value)).sum::<usize>();
        if 10 * total(&self.spread(1, u8::min)) >= total(&self.values) {
            return self;
        }
        self.values = self.spread(reach, u8::max);
        let usual = total(&self.values) / self.values.iter().filter(|&&value| value > 0).count();
        self.map(|value| (255 * usize::from(value) / usual).min(255) as u8)
    }

    /// Combines each value with all those within `reach` of it.
    fn spread(&self, reach: usize, combine: fn(u8, u8) -> u8) -> Vec<u8> {
        let steps = [(1, 0), (-1, 0), (0, 1), (0, -1)].repeat(reach);
        steps.into_iter().fold(self.values.clone(), |values, (dx, dy)| self.with_neighbour(&values, dx, dy, combine))
    }

    /// Makes every stroke two cells thick. The diagonal average never mixes odd and even rows, so
    /// thinner ones would burn in stripes.
    pub(super) fn thicken(&mut self) {
        for (dx, dy) in [(-1, 0), (0, 1)] {
            self.values = self.with_neighbour(&self.values, dx, dy, u8::max);
        }
        // A stroke on the top row has no row above it to grow into.
        let width = self.size.width as usize;
        if let Some((top, below)) = self.values.split_at_mut_checked(width) {
            below.iter_mut().zip(top).for_each(|(below, top)| *below = (*below).max(*top));
        }
    }

    fn with_neighbour(&self, values: &[u8], dx: i32, dy: i32, combine: fn(u8, u8) -> u8) -> Vec<u8> {
        let Size { width, height } = self.size;
        let at = |x: u32, y: u32| if x < width && y < height { values[(y * width + x) as usize] } else { 0 };
        let combined = |(x, y): (u32, u32)| combine(at(x, y), at(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)));
        self.size.points().map(combined).collect()
    }
}
