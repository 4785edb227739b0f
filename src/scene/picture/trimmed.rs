//! Images, SVGs and text as fuel: trimmed to their ink, and drawn afresh at any size.

use std::path::{Path, PathBuf};

use super::ink::Ink;
use super::{raster, text, vector};
use crate::scene::choices::FuelFrom;
use crate::scene::files::{Files, extension};
use crate::scene::plane::Rgba;
use crate::scene::size::{Area, Size};
use crate::{Error, Result};

/// The longer side of the preview in which the ink is found.
const PREVIEW_SIDE: u32 = 768;

pub(crate) struct Picture {
    artwork: Artwork,
    ink: Ink,
    /// The part of the artwork that has ink.
    trim: Area,
    has_inner_detail: bool,
}

enum Artwork {
    Raster(raster::Raster),
    Vector(Box<vector::Vector>),
}

impl Picture {
    pub(in crate::scene) fn open(files: &Files, path: &Path, from: FuelFrom) -> Result<Self> {
        let artwork = match extension(path).as_str() {
            "svg" | "svgz" => Artwork::Vector(Box::new(vector::Vector::open(files, path)?)),
            _ => Artwork::Raster(raster::Raster::open(files, path)?),
        };
        Self::trimmed(artwork, from).map_err(|cause| Error::file(path, format!("nothing in it would burn: {cause}")))
    }

    pub(in crate::scene) fn text(files: &Files, text: &str, font: &str) -> Result<Self> {
        let artwork = Artwork::Vector(Box::new(text::typeset(files, text, font)?));
        Self::trimmed(artwork, FuelFrom::Alpha).map_err(|cause| Error::value("text", text, cause))
    }

    /// Whether there is more to it than its outline.
    pub(in crate::scene) fn has_inner_detail(&self) -> bool {
        self.has_inner_detail
    }

    pub(in crate::scene) fn linked_files(&self) -> &[PathBuf] {
        if let Artwork::Vector(vector) = &self.artwork { &vector.linked_files } else { &[] }
    }

    /// Width over height of the ink.
    pub(in crate::scene) fn aspect(&self) -> f32 {
        let Area { min, max } = self.trim;
        self.artwork.aspect() * (max[0] - min[0]) / (max[1] - min[1])
    }

    /// Draws `part` of the ink, premultiplied, with alpha saying how much of a pixel is fuel.
    pub(in crate::scene) fn draw(&self, part: Area, size: Size) -> Vec<Rgba> {
        let in_artwork = part.within(Area::WHOLE.within(self.trim));
        let mut pixels = self.artwork.draw(in_artwork, size);
        pixels.iter_mut().for_each(|pixel| *pixel = self.ink.cut_out(*pixel));
        pixels
    }

    fn trimmed(artwork: Artwork, from: FuelFrom) -> Result<Self, &'static str> {
        let (side, aspect) = (PREVIEW_SIDE as f32, artwork.aspect());
        let size = Size::new((side * aspect.min(1.0)).ceil() as u32, (side / aspect.max(1.0)).ceil() as u32);
        let preview = artwork.draw(Area::WHOLE, size);
        let ink = Ink::find(&preview, size, from)?;
        let inked = size.points().zip(&preview).filter(|&(_, &pixel)| ink.cut_out(pixel)[3] > 2);
        let trim =
            inked.map(|((x, y), _)| Area::of_cells([x as i32, y as i32], Size::new(1, 1), size)).reduce(Area::union);
        Ok(Self {
            artwork,
            has_inner_detail: ink.has_inner_detail(&preview),
            ink,
            trim: trim.ok_or("it is too faint to see")?,
        })
    }
}

impl Artwork {
    fn aspect(&self) -> f32 {
        match self {
            Self::Raster(raster) => raster.size().aspect(),
            Self::Vector(vector) => vector.aspect(),
        }
    }

    fn draw(&self, part: Area, size: Size) -> Vec<Rgba> {
        match self {
            Self::Raster(raster) => raster.draw(part, size),
            Self::Vector(vector) => vector.draw(part, size),
        }
    }
}
