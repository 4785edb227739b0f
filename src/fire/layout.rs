//! The sizes of the grids that lie under a picture.

use crate::{Neighbours, Rule, Scene, Settings, Size};

pub(super) const MIN_SMOOTH_ROWS: u32 = 360;
const OVERSAMPLED_ROWS: u32 = 512;
const MAX_OVERSAMPLED_COLUMNS: u32 = 2048;
const HAZE_ROWS: u32 = 64;
const MAX_HAZE_COLUMNS: u32 = 512;
/// The side of the block of cells that one invocation works on.
const BLOCK: u32 = 4;
/// In cells squared. Less would let the parabolas ring at sharp edges.
const MIN_VARIANCE: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layout {
    pub rule: Rule,
    /// The picture, in pixels.
    pub size: Size,
    /// Pixels along the side of a cell.
    pub cell_side: u32,
    pub cells: Size,
    pub oversampling: u32,
    /// The cells times the oversampling: what the heat textures hold.
    pub grid: Size,
    /// Classic: the most cells that the cooling map can have, at any `cooling-scale`.
    pub largest_map: Size,
}

impl Layout {
    pub fn new(scene: &Scene, size: Size) -> Self {
        let settings = &scene.settings;
        let (rule, cells) = (settings.rule, settings.cells(size));
        let oversampling = match rule {
            Rule::Classic => 1,
            Rule::Smooth if cells.height >= MIN_SMOOTH_ROWS => 1,
            Rule::Smooth => OVERSAMPLED_ROWS.div_ceil(cells.height).min(MAX_OVERSAMPLED_COLUMNS / cells.width).max(1),
        };
        let grid = Size::new(cells.width * oversampling, cells.height * oversampling);
        let largest_map = scene.fit.as_ref().and_then(|fit| {
            Some(Size::new(fit.cooling_table.as_ref()?.size.width.min(fit.cells.width), fit.cells.height))
        });
        let (cell_side, largest_map) = (settings.cell_side(size), largest_map.unwrap_or(Size::new(1, 1)));
        Self { rule, size, cell_side, cells, oversampling, grid, largest_map }
    }

    pub fn blocks(&self) -> Size {
        match self.rule {
            Rule::Smooth => self.grid.div_ceil(BLOCK),
            // The staggered texture starts two cells early.
            Rule::Classic => Size::new(self.grid.width + 2, self.grid.height + 2).div_ceil(BLOCK),
        }
    }

    /// Two texels for each block: smooth heat, and classic fuel.
    pub fn half_blocks(&self) -> Size {
        Size::new(self.blocks().width, 2 * self.blocks().height)
    }

    /// The map repeats a block past its edges, so that a block never has to wrap.
    pub fn map_texels(&self) -> Size {
        Size::new(self.largest_map.width + BLOCK, self.largest_map.height + BLOCK).div_ceil(BLOCK)
    }

    /// The mean square of the neighbours' distance along an axis, in cells, for a step of 1/60 s.
    pub fn variance(&self, settings: &Settings) -> f32 {
        let (off_axis, count) = match settings.neighbours {
            Neighbours::Diagonal => (4.0, 4.0),
            Neighbours::Orthogonal => (2.0, 4.0),
            Neighbours::Eight => (6.0, 8.0),
        };
        let squared_radius = (settings.radius * self.grid.height as f32).powi(2).max(MIN_VARIANCE);
        squared_radius * off_axis / (count + f32::from(settings.centre))
    }

    /// Cells between two air points. It is whole blocks, so that a block lies among just four.
    pub fn air_spacing(&self) -> u32 {
        let rows_wanted = if self.rule == Rule::Smooth { 160 } else { 68 };
        BLOCK * ((self.grid.height + BLOCK * rows_wanted / 2) / (BLOCK * rows_wanted)).max(1)
    }

    pub fn air_points(&self) -> Size {
        let spans = self.grid.div_ceil(self.air_spacing());
        Size::new(spans.width + 1, spans.height + 1)
    }

    pub fn haze(&self) -> Size {
        self.grid.with_rows(HAZE_ROWS, MAX_HAZE_COLUMNS)
    }
}
