//! Stands in for `picture/mod.rs` without the `pictures` feature: every image and text is refused.

use std::path::{Path, PathBuf};

use super::choices::FuelFrom;
use super::clip::{Clip, Still};
use super::files::Files;
use super::plane::Plane;
use super::recipe::Lettering;
use super::size::{Area, Size};
use crate::{Error, Result};

const CAUSE: &str = "images and text need lieska's `files` feature";

pub(crate) struct Picture(std::convert::Infallible);

impl Picture {
    pub(super) fn open(_: &Files, path: &Path, _: FuelFrom, _: f32) -> Result<Self> {
        Err(Error::file(path, CAUSE))
    }

    pub(super) fn text(_: &Files, lettering: &Lettering, _: Option<Self>) -> Result<Self> {
        Err(Error::value("text", &lettering.text, CAUSE))
    }

    pub(super) fn showing(&self, _: Still) -> Self {
        match self.0 {}
    }

    pub(super) fn clip(&self) -> Option<&Clip> {
        match self.0 {}
    }

    pub(super) fn is_matte(&self) -> bool {
        match self.0 {}
    }

    pub(super) fn canvas(&self) -> Option<(Size, Area)> {
        match self.0 {}
    }

    pub(super) fn linked_files(&self) -> &[PathBuf] {
        match self.0 {}
    }

    pub(super) fn has_inner_detail(&self) -> bool {
        match self.0 {}
    }

    pub(super) fn aspect(&self) -> f32 {
        match self.0 {}
    }

    pub(super) fn draw(&self, _: Area, _: Size) -> Vec<[u8; 4]> {
        match self.0 {}
    }
}

pub(super) fn pixels(_: &Files, path: &Path) -> Result<(Size, Vec<[u8; 4]>)> {
    Err(Error::file(path, CAUSE))
}

pub(super) fn red_channel(_: &Files, path: &Path, _: Size) -> Result<(Size, Vec<u8>, Plane)> {
    Err(Error::file(path, CAUSE))
}

/// Without the `files` feature there are none.
pub fn font_families() -> Vec<String> {
    Vec::new()
}
