//! Sizes in pixels or cells, and rectangles as fractions of a picture.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// A width and a height, in pixels or in heat cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Size {
    /// The longest side that a picture may have.
    pub const MAX_SIDE: u32 = 16384;
    /// The most pixels that a picture may have: four 8K frames.
    pub const MAX_PIXELS: usize = 1 << 27;

    /// `width` columns by `height` rows.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// Width times height.
    pub fn count(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Width over height.
    pub fn aspect(self) -> f32 {
        self.width as f32 / self.height as f32
    }

    /// How many squares of this side it takes to cover the size.
    pub fn div_ceil(self, side: u32) -> Self {
        Self::new(self.width.div_ceil(side), self.height.div_ceil(side))
    }

    /// The same shape with `rows` rows, or fewer if it would be wider than `max_columns`.
    pub(crate) fn with_rows(self, rows: u32, max_columns: u32) -> Self {
        let rows = (rows as f32).min(max_columns as f32 / self.aspect());
        Self::new(((rows * self.aspect()).round() as u32).max(1), (rows.round() as u32).max(1))
    }

    /// So many of it, one below another.
    pub(crate) fn stacked(self, count: u32) -> Self {
        Self::new(self.width, self.height * count)
    }

    /// Every (column, row), top row first.
    pub fn points(self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| (x, y)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `WxH`, `720p`, `1080p`, `1440p`, `4k` or `8k`.
    fn from_str(text: &str) -> Result<Self> {
        let refuse = |cause: String| Error::value("size", text, cause);
        let size = match text.trim().to_lowercase().as_str() {
            "720p" => Self::new(1280, 720),
            "1080p" => Self::new(1920, 1080),
            "1440p" => Self::new(2560, 1440),
            "4k" | "2160p" => Self::new(3840, 2160),
            "8k" | "4320p" => Self::new(7680, 4320),
            sides => sides
                .split_once(['x', '×'])
                .and_then(|(w, h)| Some(Self::new(w.trim().parse().ok()?, h.trim().parse().ok()?)))
                .ok_or_else(|| refuse("write WIDTHxHEIGHT, 720p, 1080p, 1440p, 4k or 8k".into()))?,
        };
        if ![size.width, size.height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            return Err(refuse(format!("each side is from 1 to {}", Self::MAX_SIDE)));
        }
        if size.count() > Self::MAX_PIXELS {
            return Err(refuse(format!("a picture has at most {} pixels", Self::MAX_PIXELS)));
        }
        Ok(size)
    }
}

/// A rectangle in fractions of a picture: (0, 0) is its top left and (1, 1) its bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub min: [f32; 2],
    pub max: [f32; 2],
}

impl Area {
    pub const WHOLE: Self = Self { min: [0.0; 2], max: [1.0; 2] };
    pub const EMPTY: Self = Self { min: [0.0; 2], max: [0.0; 2] };

    pub fn around([x, y]: [f32; 2], [half_width, half_height]: [f32; 2]) -> Self {
        Self { min: [x - half_width, y - half_height], max: [x + half_width, y + half_height] }
    }

    pub fn centre(self) -> [f32; 2] {
        [0, 1].map(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    pub fn half_size(self) -> [f32; 2] {
        [0, 1].map(|axis| 0.5 * (self.max[axis] - self.min[axis]))
    }

    /// The largest area in its middle that is so many times as wide as high, in fractions.
    pub fn inscribed(self, widths_per_height: f32) -> Self {
        let [half_width, half_height] = self.half_size();
        let half_height = half_height.min(half_width / widths_per_height);
        Self::around(self.centre(), [half_height * widths_per_height, half_height])
    }

    /// The inverse of [`Self::within`].
    pub fn out_of(self, outer: Self) -> Self {
        self.within(Self::WHOLE.within(outer))
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// The first pixel and the number of pixels that the area touches in a picture of `size`.
    pub fn pixels(self, size: Size) -> ([u32; 2], Size) {
        let sides = [size.width as f32, size.height as f32];
        // The slack keeps rounding error from adding a row to an area that lies on whole pixels.
        let first = [0, 1].map(|i| (self.min[i] * sides[i] + 0.01).clamp(0.0, sides[i]) as u32);
        let end = [0, 1].map(|i| (self.max[i] * sides[i] - 0.01).ceil().min(sides[i]) as u32);
        (first, Size::new(end[0].saturating_sub(first[0]), end[1].saturating_sub(first[1])))
    }

    /// The inverse of [`Self::pixels`].
    pub fn of_cells([x, y]: [i32; 2], count: Size, size: Size) -> Self {
        let at = |x: i32, y: i32| [x as f32 / size.width as f32, y as f32 / size.height as f32];
        Self { min: at(x, y), max: at(x + count.width as i32, y + count.height as i32) }
    }

    /// This area in fractions of `outer`.
    pub fn within(self, outer: Self) -> Self {
        let at = |p: [f32; 2]| [0, 1].map(|i| (p[i] - outer.min[i]) / (outer.max[i] - outer.min[i]));
        Self { min: at(self.min), max: at(self.max) }
    }

    pub fn corners(self) -> [f32; 4] {
        [self.min[0], self.min[1], self.max[0], self.max[1]]
    }
}
