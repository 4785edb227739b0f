//! The sizes of the grids that lie under a picture.

use crate::{Fire, Rule, Settings, Size};

const OVERSAMPLED_ROWS: u32 = 512;
const MAX_OVERSAMPLED_COLUMNS: u32 = 2048;
const HAZE_ROWS: u32 = 64;
const MAX_HAZE_COLUMNS: u32 = 512;
/// The side of the block of cells that one invocation works on.
const BLOCK: u32 = 4;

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
}

impl Layout {
    pub fn new(settings: &Settings, size: Size) -> Self {
        let (rule, cells) = (settings.rule, settings.cells(size));
        let oversampling = match rule {
            Rule::Classic => 1,
            Rule::Smooth if cells.height >= Fire::MIN_SMOOTH_ROWS => 1,
            Rule::Smooth => OVERSAMPLED_ROWS.div_ceil(cells.height).min(MAX_OVERSAMPLED_COLUMNS / cells.width).max(1),
        };
        let grid = Size::new(cells.width * oversampling, cells.height * oversampling);
        Self { rule, size, cell_side: settings.cell_side(size), cells, oversampling, grid }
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

    pub fn heat_texels(&self) -> Size {
        if self.rule == Rule::Smooth { self.half_blocks() } else { self.blocks() }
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
