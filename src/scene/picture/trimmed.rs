//! Images, SVGs, text and clips as fuel: trimmed to their ink, and drawn afresh at any size.

use std::path::{Path, PathBuf};

use super::formats::{Vector, open_clip, typeset};
use super::ground::place_of;
use super::ink::Ink;
use super::raster::Raster;
use super::{lines, pairing};
use crate::scene::choices::FuelFrom;
use crate::scene::clip::{Clip, Still};
use crate::scene::files::{Files, extension};
use crate::scene::plane::Rgba;
use crate::scene::recipe::Lettering;
use crate::scene::size::{Area, Size};
use crate::{Error, Result};

/// The longer side of the preview in which the ink is found.
const PREVIEW_SIDE: u32 = 768;

pub(crate) struct Picture {
    artwork: Artwork,
    ink: Ink,
    /// The part of the artwork that has ink. All of a clip's frame counts.
    trim: Area,
    has_inner_detail: bool,
    /// The clip that this is a frame of.
    clip: Option<Clip>,
    linked_files: Vec<PathBuf>,
}

enum Artwork {
    Raster(Raster),
    Vector(Box<Vector>),
    /// Text that the host has drawn.
    Words(Raster),
    /// A logo and text: their aspect together, and each with its area.
    Pair(f32, Box<[(Picture, Area); 2]>),
}

impl Picture {
    pub(in crate::scene) fn open(files: &Files, path: &Path, from: FuelFrom, sequence_rate: f32) -> Result<Self> {
        if let Some((clip, linked_files)) = open_clip(files, path, sequence_rate)? {
            let first = (clip.open)()?.next().ok_or_else(|| Error::file(path, "it has no frames"))??;
            let artwork = Artwork::Raster(Raster::of(first));
            let (preview, size) = artwork.preview();
            let ((ink, has_inner_detail), trim) = (Ink::of_clip(&preview, size, from), Area::WHOLE);
            return Ok(Self { artwork, ink, trim, has_inner_detail, clip: Some(clip), linked_files });
        }
        let (artwork, linked_files) = match extension(path).as_str() {
            "svg" | "svgz" => {
                Vector::open(files, path).map(|(vector, links)| (Artwork::Vector(vector.into()), links))?
            }
            _ => (Artwork::Raster(Raster::open(files, path)?), Vec::new()),
        };
        let unburnable = |cause: &str| Error::file(path, format!("nothing in it would burn: {cause}"));
        Ok(Self { linked_files, ..Self::trimmed(artwork, from).map_err(unburnable)? })
    }

    pub(in crate::scene) fn text(files: &Files, lettering: &Lettering, logo: Option<Self>) -> Result<Self> {
        let lines = lines::lines_of(lettering);
        let artwork = match (typeset(files, lettering, &lines), files.draw_text) {
            (Err(Error::Value { .. } | Error::Unknown { .. }), Some(by_host)) => {
                Artwork::Words(Raster::of(by_host(lettering, &lines)?))
            }
            (set, _) => Artwork::Vector(set?.into()),
        };
        let mut text =
            Self::trimmed(artwork, FuelFrom::Alpha).map_err(|cause| Error::value("text", &lettering.text, cause))?;
        text.has_inner_detail |= !(lettering.colour.is_empty() && lettering.outline.is_empty());
        let Some(logo) = logo else { return Ok(text) };
        let (aspect, [of_logo, of_text]) =
            pairing::lay_out(lettering.place, [logo.aspect(), text.aspect(), lettering.room], lines.len());
        Ok(Self {
            ink: Ink::AS_IT_IS,
            trim: Area::WHOLE,
            has_inner_detail: logo.has_inner_detail || text.has_inner_detail,
            clip: None,
            linked_files: logo.linked_files.clone(),
            artwork: Artwork::Pair(aspect, Box::new([(logo, of_logo), (text, of_text)])),
        })
    }

    /// Another frame of its clip.
    pub(in crate::scene) fn showing(&self, still: Still) -> Self {
        Self { artwork: Artwork::Raster(Raster::of(still)), clip: self.clip.clone(), linked_files: Vec::new(), ..*self }
    }

    pub(in crate::scene) fn clip(&self) -> Option<&Clip> {
        self.clip.as_ref()
    }

    /// Whether it is a clip of something light on black, which only says where the fire is.
    pub(in crate::scene) fn is_matte(&self) -> bool {
        self.clip.is_some() && self.ink.is_on_black()
    }

    /// The size of its own canvas, and where in that the ink is. Text has none.
    pub(in crate::scene) fn canvas(&self) -> Option<(Size, Area)> {
        let size = match &self.artwork {
            Artwork::Raster(raster) => raster.size(),
            Artwork::Vector(vector) => vector.canvas?,
            Artwork::Words(_) | Artwork::Pair(..) => return None,
        };
        Some((size, self.trim))
    }

    /// Whether there is more to it than its outline.
    pub(in crate::scene) fn has_inner_detail(&self) -> bool {
        self.has_inner_detail
    }

    pub(in crate::scene) fn linked_files(&self) -> &[PathBuf] {
        &self.linked_files
    }

    /// Width over height of the ink.
    pub(in crate::scene) fn aspect(&self) -> f32 {
        let Area { min, max } = self.trim;
        self.artwork.aspect() * (max[0] - min[0]) / (max[1] - min[1])
    }

    /// Draws `part` of the ink, premultiplied, with alpha saying how much of a pixel is fuel.
    pub(in crate::scene) fn draw(&self, part: Area, size: Size) -> Vec<Rgba> {
        let in_artwork = part.out_of(self.trim);
        let mut pixels = self.artwork.draw(in_artwork, size);
        self.ink.cut_out_all(&mut pixels, |index| {
            let (Area { min, max }, share) = (in_artwork, place_of((index % size.width, index / size.width), size));
            [0, 1].map(|i| min[i] + share[i] * (max[i] - min[i]))
        });
        pixels
    }

    fn trimmed(artwork: Artwork, from: FuelFrom) -> Result<Self, &'static str> {
        let (preview, size) = artwork.preview();
        let (ink, has_inner_detail) = Ink::find(&preview, size, from)?;
        let inked = size.points().zip(&preview).filter(|&(at, &pixel)| ink.cut_out(pixel, place_of(at, size))[3] > 2);
        let trim =
            inked.map(|((x, y), _)| Area::of_cells([x as i32, y as i32], Size::new(1, 1), size)).reduce(Area::union);
        Ok(Self {
            artwork,
            has_inner_detail,
            ink,
            trim: trim.ok_or("it is too faint to see")?,
            clip: None,
            linked_files: Vec::new(),
        })
    }
}

impl Artwork {
    fn preview(&self) -> (Vec<Rgba>, Size) {
        let (side, aspect) = (PREVIEW_SIDE as f32, self.aspect());
        let size = Size::new((side * aspect.min(1.0)).ceil() as u32, (side / aspect.max(1.0)).ceil() as u32);
        (self.draw(Area::WHOLE, size), size)
    }

    fn aspect(&self) -> f32 {
        match self {
            Self::Raster(raster) | Self::Words(raster) => raster.size().aspect(),
            Self::Vector(vector) => vector.aspect(),
            Self::Pair(aspect, _) => *aspect,
        }
    }

    fn draw(&self, part: Area, size: Size) -> Vec<Rgba> {
        match self {
            Self::Raster(raster) | Self::Words(raster) => raster.draw(part, size),
            Self::Vector(vector) => vector.draw(part, size),
            Self::Pair(_, both) => {
                let mut pixels = vec![[0; 4]; size.count()];
                for (picture, area) in both.iter() {
                    let ([left, top], count) = area.within(part).pixels(size);
                    let own = Area::of_cells([left as i32, top as i32], count, size).out_of(part).within(*area);
                    for ((x, y), pixel) in count.points().zip(picture.draw(own, count)) {
                        pixels[((top + y) * size.width + left + x) as usize] = pixel;
                    }
                }
                pixels
            }
        }
    }
}
