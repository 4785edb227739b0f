//! SVG drawings.

use std::path::{Path, PathBuf};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontdbResolver, Rect, Tree};

use crate::scene::palette::Rgba;
use crate::scene::{Area, Size, file};
use crate::{Error, Result};

pub(super) struct Vector {
    pub tree: Tree,
    /// The part of the drawing that counts as the picture.
    pub bounds: Rect,
    pub linked_files: Vec<PathBuf>,
}

impl Vector {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = file::read(path, super::MAX_BYTES)?;
        let options = usvg::Options { resources_dir: path.parent().map(Path::to_path_buf), ..Default::default() };
        let fonts = FontdbResolver::new(|| super::text::fonts(true));
        let (report_link, links) = std::sync::mpsc::channel();
        let mut resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
        let load_linked = usvg::ImageHrefResolver::default_string_resolver();
        resolvers.image_href.resolve_string = Box::new(move |href, options, resolvers| {
            report_link.send(options.get_abs_path(Path::new(href))).ok();
            load_linked(href, options, resolvers)
        });
        let tree = match file::extension(path).as_str() {
            "svgz" => Tree::from_data(&bytes, &options, &resolvers),
            _ => Tree::from_str(file::decode(&bytes).trim_start(), &options, &resolvers),
        };
        let tree = tree.map_err(|cause| Error::file(path, format!("it is not a readable SVG: {cause}")))?;
        let bounds = tree.size().to_rect(0.0, 0.0).ok_or_else(|| Error::file(path, "it has no size"))?;
        Ok(Self { tree, bounds, linked_files: links.try_iter().collect() })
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
