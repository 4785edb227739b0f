//! Stands in for `formats/` without the `files` feature. The host decodes images and draws text, as a browser can.

use std::path::{Path, PathBuf};

use super::raster::Raster;
use crate::scene::clip::Clip;
use crate::scene::files::Files;
use crate::scene::plane::Rgba;
use crate::scene::recipe::Lettering;
use crate::scene::size::{Area, Size};
use crate::{Error, Result};

/// An SVG that the host has drawn.
pub(super) struct Vector {
    drawn: Raster,
    pub canvas: Option<Size>,
}

impl Vector {
    pub fn open(files: &Files, path: &Path) -> Result<(Self, Vec<PathBuf>)> {
        Raster::open(files, path).map(|drawn| (Self { canvas: Some(drawn.size()), drawn }, Vec::new()))
    }

    pub fn aspect(&self) -> f32 {
        self.drawn.size().aspect()
    }

    pub fn draw(&self, part: Area, size: Size) -> Vec<Rgba> {
        self.drawn.draw(part, size)
    }
}

pub(super) fn open_clip(_: &Files, _: &Path, _: f32) -> Result<Option<(Clip, Vec<PathBuf>)>> {
    Ok(None)
}

pub(super) fn typeset(_: &Files, lettering: &Lettering, _: &[String]) -> Result<Vector> {
    Err(Error::value("text", &lettering.text, "text needs lieska's `files` feature, or `Loader::draw_text_with`"))
}

/// Without the `files` feature there are none.
pub fn font_families() -> Vec<String> {
    Vec::new()
}
