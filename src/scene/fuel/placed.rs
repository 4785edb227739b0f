//! What burns, and where it stands.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::patch::{Patch, SAFE_SIDE};
use crate::scene::catalogue::Catalogue;
use crate::scene::choices::{FuelFit, Rule, TextPlace};
use crate::scene::files::{Files, extension};
use crate::scene::picture::Picture;
use crate::scene::plane::Rgba;
use crate::scene::recipe::{FuelRecipe, PICTURE_ROOM};
use crate::scene::settings::Settings;
use crate::scene::shape::Shape;
use crate::scene::size::{Area, Size};
use crate::{Error, Result};

/// The rows of a smooth mask at any resolution, so that the same fire burns at all of them.
const SMOOTH_ROWS: u32 = 540;
/// The thickness of an outline, in picture heights.
const OUTLINE: f32 = 0.008;
/// What each side of a hairline gains, in picture heights.
const HAIRLINE_GROWTH: f32 = 0.004;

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
    pub(in crate::scene) fn load(files: &Files, recipe: &FuelRecipe) -> Result<Self> {
        let file = files.named(&recipe.fuel, Some(Catalogue::Fuels), Path::new(""));
        let open = |path: &Path| Picture::open(files, path, recipe.from, recipe.sequence_rate);
        let picture = match (&recipe.lettering, file) {
            (Some(lettering), _) => {
                let is_logo = |path: &&Path| lettering.place != TextPlace::Alone && extension(path) != "wgsl";
                let logo = file.filter(is_logo).map(open).transpose()?;
                if logo.as_ref().is_some_and(|logo| logo.clip().is_some()) {
                    return Err(Error::value(
                        "fuel",
                        &recipe.fuel,
                        "text burns with a still image, and this is a clip",
                    ));
                }
                Picture::text(files, lettering, logo)?
            }
            _ if recipe.is_shader => return Ok(Self::Shader),
            (None, Some(path)) => open(path)?,
            (None, None) => {
                return recipe.fuel.parse().map(Self::Shape).map_err(|_| Catalogue::Fuels.unknown(&recipe.fuel));
            }
        };
        Ok(Self::Picture(Arc::new(picture)))
    }

    pub(in crate::scene) fn picture(&self) -> Option<&Picture> {
        if let Self::Picture(picture) = self { Some(picture) } else { None }
    }

    pub(in crate::scene) fn is_none(&self) -> bool {
        *self == Self::Shape(Shape::None)
    }

    /// Whether the fuel is random spots that change from step to step.
    pub fn is_hotspots(&self) -> bool {
        *self == Self::Shape(Shape::Hotspots)
    }

    /// The images that an SVG links to, or a sequence's frames.
    pub(in crate::scene) fn linked_files(&self) -> &[PathBuf] {
        self.picture().map_or(&[], Picture::linked_files)
    }

    pub fn is_picture(&self) -> bool {
        matches!(self, Self::Picture(_))
    }

    /// Around the whole fuel, in a picture of so many cells.
    pub fn place(&self, settings: &Settings, cells: Size) -> Area {
        let room = settings.fuel_box.area(settings.size);
        let usual = match self {
            Self::Shape(shape) => return shape.place(settings, mask_raster(settings, cells)),
            Self::Shader => room.unwrap_or(Area::WHOLE),
            Self::Picture(picture) => match picture.canvas().filter(|_| settings.fuel_fit == FuelFit::Canvas) {
                // Cells can be cut short, which must not move a canvas that is the picture.
                Some((size, ink)) if room.is_none() && settings.cells(size) == cells => ink,
                Some((size, ink)) => ink.out_of(room.unwrap_or(Area::WHOLE).inscribed(size.aspect() / cells.aspect())),
                None => room.unwrap_or(PICTURE_ROOM).inscribed(picture.aspect() / cells.aspect()),
            },
        };
        let [x, y] = usual.centre();
        Area::around(
            [x + settings.fuel_x, y - settings.fuel_y],
            usual.half_size().map(|half| half * settings.fuel_size),
        )
    }

    /// How much of each place is fuel, from 0 to 255. A classic mask has one value for each cell.
    pub fn mask(&self, settings: &Settings, cells: Size) -> Patch<u8> {
        let raster = mask_raster(settings, cells);
        let mut mask = match self {
            Self::Shape(shape) => shape.mask(settings, raster),
            Self::Shader => return Patch::empty(),
            Self::Picture(picture) => {
                let mask = self.colours(self.place(settings, cells), raster).map(|[.., alpha]| alpha);
                // A clip would flicker as its frames crossed the limit.
                if picture.clip().is_none() {
                    mask.emboldened((HAIRLINE_GROWTH * raster.height as f32) as usize)
                } else {
                    mask
                }
            }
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
