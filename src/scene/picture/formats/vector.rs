//! SVG drawings.

use std::path::{Path, PathBuf};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontdbResolver, Rect, Tree};

use super::fonts::fonts;
use super::links::{Links, svg_text};
use crate::scene::files::Files;
use crate::scene::picture::raster::MAX_BYTES;
use crate::scene::plane::Rgba;
use crate::scene::size::{Area, Size};
use crate::{Error, Result};

pub(in crate::scene) struct Vector {
    pub tree: Tree,
    /// The part of the drawing that counts as the picture.
    pub bounds: Rect,
    /// A file's size in pixels.
    pub canvas: Option<Size>,
}

impl Vector {
    /// With the files that it links to.
    pub fn open(files: &Files, path: &Path) -> Result<(Self, Vec<PathBuf>)> {
        let text = svg_text(&files.read(path, MAX_BYTES)?).map_err(|cause| Error::file(path, cause))?;
        let with_system = !files.is_memory_only;
        let (fonts, links) = (FontdbResolver::new(move || fonts(with_system)), Links::new(files, path));
        let resolvers = usvg::Resolvers { font: &fonts, image_href: links.resolver() };
        let tree = Tree::from_str(&text, &usvg::Options::default(), &resolvers);
        let tree = tree.map_err(|cause| Error::file(path, format!("it is not a readable SVG: {cause}")))?;
        let bounds = tree.size().to_rect(0.0, 0.0).ok_or_else(|| Error::file(path, "it has no size"))?;
        let [width, height] = [bounds.width(), bounds.height()].map(|side| (side.round() as u32).max(1));
        Ok((Self { tree, bounds, canvas: Some(Size::new(width, height)) }, links.outcome()?))
    }

    pub fn aspect(&self) -> f32 {
        self.bounds.width() / self.bounds.height()
    }

    pub fn draw(&self, part: Area, size: Size) -> Vec<Rgba> {
        let Some(mut pixmap) = Pixmap::new(size.width, size.height) else { return vec![[0; 4]; size.count()] };
        let Area { min, max } = part;
        let transform = Transform::from_translate(-self.bounds.x(), -self.bounds.y())
            .post_scale(1.0 / self.bounds.width(), 1.0 / self.bounds.height())
            .post_translate(-min[0], -min[1])
            .post_scale(size.width as f32 / (max[0] - min[0]), size.height as f32 / (max[1] - min[1]));
        resvg::render(&self.tree, transform, &mut pixmap.as_mut());
        pixmap.data().as_chunks().0.to_vec()
    }
}
