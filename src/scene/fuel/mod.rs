//! Fuel: a shape, an image or text, placed in the picture and turned into a mask.

mod mask;
mod shape;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use mask::Layer;
pub(super) use shape::Shape;

use super::catalogue::file_named;
use super::picture::Picture;
use super::{Area, Catalogue, Rule, Settings, Size};
use crate::Result;

/// The rows of a smooth mask at any resolution, so that the same fire burns at all of them.
const SMOOTH_ROWS: u32 = 540;
/// The widest mask: the least texture side that any adapter allows.
const MAX_COLUMNS: u32 = 2048;
/// The thickness of an outline, in picture heights.
const OUTLINE: f32 = 0.008;
/// What each side of a hairline gains, in picture heights.
const HAIRLINE_GROWTH: f32 = 0.004;
/// The share of the width and the height that a picture may fill, leaving the rest to the flames.
const PICTURE_ROOM: [f32; 2] = [0.78, 0.5];
/// How far below the centre a picture stands, in picture heights.
const PICTURE_DROP: f32 = 0.09;

#[derive(Clone)]
pub(crate) enum Fuel {
    Shape(Shape),
    Picture(Arc<Picture>),
}

impl PartialEq for Fuel {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Shape(a), Self::Shape(b)) => a == b,
            (Self::Picture(a), Self::Picture(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl Fuel {
    pub(super) fn load(settings: &Settings) -> Result<Self> {
        let picture = match file_named(&settings.fuel, Some(Catalogue::Fuels), Path::new("")) {
            _ if !settings.text.is_empty() => Picture::text(&settings.text, &settings.font)?,
            Some(path) => Picture::open(path, settings.fuel_from)?,
            None => {
                return settings.fuel.parse().map(Self::Shape).map_err(|_| Catalogue::Fuels.unknown(&settings.fuel));
            }
        };
        Ok(Self::Picture(Arc::new(picture)))
    }

    pub(super) fn is_none(&self) -> bool {
        *self == Self::Shape(Shape::None)
    }

    /// Whether the fuel is random spots that change from step to step.
    pub fn is_hotspots(&self) -> bool {
        *self == Self::Shape(Shape::Hotspots)
    }

    pub(super) fn has_inner_detail(&self) -> bool {
        matches!(self, Self::Picture(picture) if picture.has_inner_detail())
    }

    /// The images that an SVG links to.
    pub(super) fn linked_files(&self) -> &[PathBuf] {
        if let Self::Picture(picture) = self { picture.linked_files() } else { &[] }
    }

    pub fn is_picture(&self) -> bool {
        matches!(self, Self::Picture(_))
    }

    /// How much of each place is fuel, from 0 to 255. A classic mask has one value for each cell.
    pub fn mask(&self, settings: &Settings, cells: Size) -> Layer<u8> {
        let raster = match settings.rule {
            Rule::Classic => cells,
            Rule::Smooth => cells.with_rows(SMOOTH_ROWS, MAX_COLUMNS),
        };
        let mut mask = match self {
            Self::Shape(shape) => shape.mask(settings, raster),
            Self::Picture(_) => self
                .face(settings, raster)
                .map(|[.., alpha]| alpha)
                .emboldened((HAIRLINE_GROWTH * raster.height as f32) as usize),
        };
        if settings.fuel_outline {
            mask.hollow(((OUTLINE * raster.height as f32).round() as usize).max(2));
        }
        if settings.rule == Rule::Classic && self.is_picture() {
            mask.thicken();
        }
        mask
    }

    /// A picture's premultiplied colours, a pixel for each cell. Empty for a shape.
    pub fn face(&self, settings: &Settings, cells: Size) -> Layer<[u8; 4]> {
        let Self::Picture(picture) = self else { return Layer::empty() };
        let widths_per_height = picture.aspect() / cells.aspect();
        let half_height = 0.5 * settings.fuel_size * PICTURE_ROOM[1].min(PICTURE_ROOM[0] / widths_per_height);
        let centre = [0.5 + settings.fuel_x, 0.5 + PICTURE_DROP - settings.fuel_y];
        let place = Area::around(centre, [half_height * widths_per_height, half_height]);

        let (first, size) = place.pixels(cells);
        if size.count() == 0 {
            return Layer::empty();
        }
        let area = Area::of_pixels(first, size, cells);
        Layer { area, size, values: picture.draw(area.within(place), size) }
    }
}
