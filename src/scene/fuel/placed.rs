//! What burns, and where it stands.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::patch::{Patch, SAFE_SIDE};
use crate::Result;
use crate::scene::catalogue::Catalogue;
use crate::scene::choices::Rule;
use crate::scene::files::Files;
use crate::scene::picture::Picture;
use crate::scene::plane::Rgba;
use crate::scene::role::Role;
use crate::scene::settings::Settings;
use crate::scene::shape::Shape;
use crate::scene::size::{Area, Size};

/// The rows of a smooth mask at any resolution, so that the same fire burns at all of them.
const SMOOTH_ROWS: u32 = 540;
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
    /// The GPU draws it.
    Shader,
}

impl PartialEq for Fuel {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Shape(a), Self::Shape(b)) => a == b,
            (Self::Picture(a), Self::Picture(b)) => Arc::ptr_eq(a, b),
            (Self::Shader, Self::Shader) => true,
            _ => false,
        }
    }
}

impl Fuel {
    pub(in crate::scene) fn load(files: &Files, settings: &Settings) -> Result<Self> {
        let picture = match files.named(&settings.fuel, Some(Catalogue::Fuels), Path::new("")) {
            _ if !settings.text.is_empty() => Picture::text(files, &settings.text, &settings.font)?,
            _ if Role::Fuel.chosen(settings).is_some() => return Ok(Self::Shader),
            Some(path) => Picture::open(files, path, settings.fuel_from)?,
            None => {
                return settings.fuel.parse().map(Self::Shape).map_err(|_| Catalogue::Fuels.unknown(&settings.fuel));
            }
        };
        Ok(Self::Picture(Arc::new(picture)))
    }

    pub(in crate::scene) fn is_none(&self) -> bool {
        *self == Self::Shape(Shape::None)
    }

    /// Whether the fuel is random spots that change from step to step.
    pub fn is_hotspots(&self) -> bool {
        *self == Self::Shape(Shape::Hotspots)
    }

    pub(in crate::scene) fn has_inner_detail(&self) -> bool {
        matches!(self, Self::Picture(picture) if picture.has_inner_detail())
    }

    /// The images that an SVG links to.
    pub(in crate::scene) fn linked_files(&self) -> &[PathBuf] {
        if let Self::Picture(picture) = self { picture.linked_files() } else { &[] }
    }

    pub fn is_picture(&self) -> bool {
        matches!(self, Self::Picture(_))
    }

    /// Around the whole fuel, in a picture of so many cells.
    pub fn place(&self, settings: &Settings, cells: Size) -> Area {
        let picture = match self {
            Self::Shape(shape) => return shape.place(settings, mask_raster(settings, cells)),
            Self::Shader => {
                return Area::around([0.5 + settings.fuel_x, 0.5 - settings.fuel_y], [0.5 * settings.fuel_size; 2]);
            }
            Self::Picture(picture) => picture,
        };
        let widths_per_height = picture.aspect() / cells.aspect();
        let half_height = 0.5 * settings.fuel_size * PICTURE_ROOM[1].min(PICTURE_ROOM[0] / widths_per_height);
        let centre = [0.5 + settings.fuel_x, 0.5 + PICTURE_DROP - settings.fuel_y];
        Area::around(centre, [half_height * widths_per_height, half_height])
    }

    /// How much of each place is fuel, from 0 to 255. A classic mask has one value for each cell.
    pub fn mask(&self, settings: &Settings, cells: Size) -> Patch<u8> {
        let raster = mask_raster(settings, cells);
        let mut mask = match self {
            Self::Shape(shape) => shape.mask(settings, raster),
            Self::Shader => return Patch::empty(),
            Self::Picture(_) => self
                .colours(self.place(settings, cells), raster)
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

    /// Its premultiplied colours, in a picture of `raster` pixels. A shape is white.
    pub fn face(&self, settings: &Settings, cells: Size, raster: Size) -> Patch<Rgba> {
        match self {
            Self::Picture(_) => self.colours(self.place(settings, cells), raster),
            _ => self.mask(settings, cells).map(|cover| [cover; 4]),
        }
    }

    fn colours(&self, place: Area, raster: Size) -> Patch<Rgba> {
        let Self::Picture(picture) = self else { return Patch::empty() };
        Patch::drawn(place, raster, |first, size| picture.draw(Area::of_cells(first, size, raster).within(place), size))
    }
}

fn mask_raster(settings: &Settings, cells: Size) -> Size {
    match settings.rule {
        Rule::Classic => cells,
        Rule::Smooth => cells.with_rows(SMOOTH_ROWS, SAFE_SIDE),
    }
}
