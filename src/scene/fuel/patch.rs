//! A bitmap over part of the picture, and the ways that fuel masks are reshaped.

use crate::scene::size::{Area, Size};

/// The least texture side that any adapter allows.
pub(super) const SAFE_SIDE: u32 = 2048;

/// Values that cover `area` of the picture, top row first. Outside it they are zero.
#[derive(Clone)]
pub(crate) struct Patch<T> {
    area: Area,
    /// Where the whole fuel stood when it was drawn.
    place: Area,
    pub size: Size,
    pub values: Vec<T>,
}

impl<T: Copy + Default + PartialEq> Patch<T> {
    pub fn empty() -> Self {
        Self { area: Area::EMPTY, place: Area::WHOLE, size: Size::new(1, 1), values: vec![T::default()] }
    }

    /// Draws fuel that stands at `place` in a picture of `raster` cells. What lies outside the
    /// picture is kept too, as far as is cheap, since the fuel may be moved while it burns.
    /// `draw` gets the first cell and the number of cells.
    pub(in crate::scene) fn drawn(place: Area, raster: Size, draw: impl FnOnce([i32; 2], Size) -> Vec<T>) -> Self {
        let [(left, width), (top, height)] = [(0, raster.width), (1, raster.height)].map(|(axis, side)| {
            // The slack keeps rounding error from adding a row to a place that lies on whole cells.
            let first = (place.min[axis] * side as f32 + 0.01).floor() as i32;
            let end = ((place.max[axis] * side as f32 - 0.01).ceil() as i32).max(first + 1);
            let length = (end - first).min((2 * side).min(SAFE_SIDE).max(side) as i32);
            (((side as i32 - length) / 2).clamp(first, end - length), length as u32)
        });
        let size = Size::new(width, height);
        Self { area: Area::of_cells([left, top], size, raster), place, size, values: draw([left, top], size) }
    }

    /// The area that the values cover when the fuel stands at `place`.
    pub fn area_at(&self, place: Area) -> Area {
        if place == self.place { self.area } else { self.area.within(self.place).out_of(place) }
    }

    /// The value at this place in the picture, with the fuel where it was drawn.
    pub fn at(&self, place: [f32; 2]) -> T {
        let [x, y] = Area { min: place, max: place }.within(self.area).min;
        let is_inside = (0.0..1.0).contains(&x) && (0.0..1.0).contains(&y);
        let (column, row) = ((x * self.size.width as f32) as u32, (y * self.size.height as f32) as u32);
        if is_inside { self.values[(row * self.size.width + column) as usize] } else { T::default() }
    }

    pub fn area(&self) -> Area {
        self.area
    }

    /// Whether anything of it lies in the picture.
    pub fn shows(&self) -> bool {
        let ([left, top], visible) = Area::WHOLE.within(self.area).pixels(self.size);
        visible.points().any(|(x, y)| self.values[((top + y) * self.size.width + left + x) as usize] != T::default())
    }

    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Patch<U> {
        Patch {
            area: self.area,
            place: self.place,
            size: self.size,
            values: self.values.into_iter().map(convert).collect(),
        }
    }
}

impl Patch<u8> {
    /// Keeps only what lies within `thickness` values of an edge.
    pub(super) fn hollow(&mut self, thickness: usize) {
        let core = self.combined_nearby(thickness, u8::min);
        self.values.iter_mut().zip(core).for_each(|(value, core)| *value -= core);
    }

    /// A drawing of hairlines has too little fuel to catch, so its lines are widened and filled.
    pub(super) fn emboldened(mut self, reach: usize) -> Self {
        let total = |values: &[u8]| values.iter().map(|&value| usize::from(value)).sum::<usize>();
        if 10 * total(&self.combined_nearby(1, u8::min)) >= total(&self.values) {
            return self;
        }
        self.values = self.combined_nearby(reach, u8::max);
        let usual = total(&self.values) / self.values.iter().filter(|&&value| value > 0).count();
        self.map(|value| (255 * usize::from(value) / usual).min(255) as u8)
    }

    /// Combines each value with all those within `reach` of it.
    fn combined_nearby(&self, reach: usize, combine: fn(u8, u8) -> u8) -> Vec<u8> {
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
