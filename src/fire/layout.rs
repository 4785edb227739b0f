//! The sizes of the grids that lie under a picture.

use crate::scene::{MAX_OVERSAMPLED_COLUMNS, SMOOTH_ROWS};
use crate::{Neighbours, Rule, Scene, Settings, Size};

const OVERSAMPLED_ROWS: u32 = 512;
const HAZE_ROWS: u32 = 64;
const VEIL_ROWS: u32 = 180;
const MAX_HAZE_COLUMNS: u32 = 512;
/// The picture is drawn in this many upright strips, each only as far as it is alight.
pub(super) const STRIPS: u32 = 16;
/// The side of the block of cells that one invocation works on.
const BLOCK: u32 = 4;
/// In cells squared. Less would let the parabolas ring at sharp edges.
const MIN_VARIANCE: f32 = 0.12;
/// Sheets spread over this share of `radius`, which keeps their wrinkles.
const SHEET_RADIUS: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layout {
    pub rule: Rule,
    /// The picture, in pixels.
    pub size: Size,
    /// Pixels along the side of a cell.
    pub cell_side: u32,
    pub cells: Size,
    pub layers: u32,
    /// What the heat textures hold: the cells, or more of them in a small picture, or for several layers
    /// a fixed number of rows.
    pub grid: Size,
    /// Classic: the most cells that the cooling map can have, at any `cooling-scale`.
    pub largest_map: Size,
}

impl Layout {
    pub fn new(scene: &Scene, size: Size) -> Self {
        let settings = &scene.settings;
        let (rule, cells) = (settings.rule, settings.cells(size));
        let layers = if rule == Rule::Smooth { settings.layers } else { 1 };
        let grid = match (rule, cells.height >= SMOOTH_ROWS) {
            (Rule::Smooth, _) if layers > 1 => settings.layered_grid(size),
            (Rule::Smooth, false) => {
                let factor = OVERSAMPLED_ROWS.div_ceil(cells.height).min(MAX_OVERSAMPLED_COLUMNS / cells.width).max(1);
                Size::new(cells.width * factor, cells.height * factor)
            }
            _ => cells,
        };
        let largest_map = scene.fit.as_ref().and_then(|fit| {
            Some(Size::new(fit.cooling_table.as_ref()?.size.width.min(fit.cells.width), fit.cells.height))
        });
        let (cell_side, largest_map) = (settings.cell_side(size), largest_map.unwrap_or(Size::new(1, 1)));
        let mut layout = Self { rule, size, cell_side, cells, layers, grid, largest_map };
        if settings.wraps() {
            // The last air point has to be the first one again.
            layout.grid.width = grid.width.next_multiple_of(layout.air_spacing());
        }
        layout
    }

    pub fn blocks(&self) -> Size {
        match self.rule {
            Rule::Smooth => self.grid.div_ceil(BLOCK),
            // The staggered texture starts two cells early.
            Rule::Classic => Size::new(self.grid.width + 2, self.grid.height + 2).div_ceil(BLOCK),
        }
    }

    /// Each says whether 4×2 blocks have any heat.
    pub fn tiles(&self) -> Size {
        Size::new(self.blocks().width.div_ceil(4), self.blocks().height.div_ceil(2))
    }

    /// Two texels for each block: smooth heat, and classic fuel.
    pub fn half_blocks(&self) -> Size {
        Size::new(self.blocks().width, 2 * self.blocks().height)
    }

    /// Smooth heat: each layer's [`half_blocks`](Self::half_blocks), four to a row.
    pub fn all_layers(&self) -> Size {
        Size::new(self.half_blocks().width * self.layers.min(4), self.half_blocks().height * self.groups())
    }

    /// A texel holds one value for each of four layers.
    pub fn groups(&self) -> u32 {
        self.layers.div_ceil(4)
    }

    /// `size`, for what only sheets need.
    pub fn for_sheets(&self, size: Size) -> Size {
        if self.layers > 1 { size } else { Size::new(1, 1) }
    }

    pub fn is_oversampled(&self) -> bool {
        self.grid.height > self.cells.height
    }

    /// Whether the flames are coloured in a picture of their own, which is then enlarged.
    pub fn is_coloured_by_cell(&self) -> bool {
        self.cell_side > 1 || self.is_oversampled()
    }

    pub fn veil(&self) -> Size {
        self.grid.with_rows(VEIL_ROWS, 2 * MAX_HAZE_COLUMNS)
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
        let radius = settings.radius * if self.layers > 1 { SHEET_RADIUS } else { 1.0 };
        let squared_radius =
            (radius * settings.flame_size.min(1.0).sqrt() * self.grid.height as f32).powi(2).max(MIN_VARIANCE);
        squared_radius * off_axis / (count + f32::from(settings.centre))
    }

    /// Cells between two air points. It is whole blocks, so that a block lies among just four.
    pub fn air_spacing(&self) -> u32 {
        let rows_wanted = if self.rule == Rule::Smooth { 160 } else { 68 };
        BLOCK * ((self.grid.height + BLOCK * rows_wanted / 2) / (BLOCK * rows_wanted)).max(1)
    }

    /// The grid for each group of sheets, one below another.
    pub fn sheet_cells(&self) -> Size {
        self.for_sheets(self.grid.stacked(self.groups()))
    }

    pub fn air_points(&self) -> Size {
        let spans = self.grid.div_ceil(self.air_spacing());
        Size::new(spans.width + 1, spans.height + 1)
    }

    pub fn haze(&self) -> Size {
        self.grid.with_rows(HAZE_ROWS, MAX_HAZE_COLUMNS)
    }
}
