//! The images that an SVG links to or embeds. Links stay in its folder, and all obey the limits.

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use encoding_rs::{Encoding, UTF_8};
use image::{ImageFormat, ImageReader};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use super::styles::modernised;
use crate::error::shorten;
use crate::scene::files::Files;
use crate::scene::picture::raster::{MAX_BYTES, MAX_PIXELS, pixel_count};
use crate::{Error, Result};

pub(super) struct Links<'a> {
    files: &'a Files,
    svg: &'a Path,
    found: Mutex<Found>,
}

#[derive(Default)]
struct Found {
    /// A drawing may use one image many times.
    images: HashMap<PathBuf, ImageKind>,
    bytes: u64,
    pixels: u64,
    /// The parser can only leave an image out, so the reason waits here.
    failure: Option<Error>,
}

impl<'a> Links<'a> {
    pub fn new(files: &'a Files, svg: &'a Path) -> Self {
        Self { files, svg, found: Mutex::default() }
    }

    pub fn resolver(&self) -> ImageHrefResolver<'_> {
        ImageHrefResolver {
            resolve_data: Box::new(|_, bytes, options, resolvers| {
                let refuse = |cause: String| Error::file(self.svg, format!("an image within it is unusable: {cause}"));
                self.attempt(|| image(bytes, options, resolvers).map(|(image, _)| image).map_err(refuse))
            }),
            resolve_string: Box::new(|link, options, resolvers| match link.trim() {
                link if link.is_empty() || link.starts_with('#') => None,
                link => self.attempt(|| self.follow(link, options, resolvers)),
            }),
        }
    }

    /// The linked files, or why one could not be drawn.
    pub fn outcome(&self) -> Result<Vec<PathBuf>> {
        let mut found = self.found();
        let mut files: Vec<PathBuf> = found.images.keys().cloned().collect();
        files.sort();
        found.failure.take().map_or(Ok(files), Err)
    }

    fn attempt(&self, load: impl FnOnce() -> Result<ImageKind>) -> Option<ImageKind> {
        if self.found().failure.is_some() {
            return None;
        }
        load().map_err(|failure| self.found().failure = Some(failure)).ok()
    }

    fn follow(&self, link: &str, options: &Options, resolvers: &Resolvers) -> Result<ImageKind> {
        let refuse = |cause: String| Error::file(self.svg, format!("it names {}: {cause}", shorten(link)));
        let path = self.path_of(link).ok_or_else(|| refuse("only files in its own folder are read".into()))?;
        if let Some(image) = self.found().images.get(&path) {
            return Ok(image.clone());
        }
        self.files.confine(&path, self.svg)?;
        let bytes = Arc::new(self.files.read(&path, MAX_BYTES).map_err(|cause| Error::file(self.svg, cause))?);
        let (image, pixels) = image(bytes.clone(), options, resolvers).map_err(refuse)?;

        let mut found = self.found();
        (found.bytes, found.pixels) = (found.bytes + bytes.len() as u64, found.pixels + pixels);
        if found.bytes > MAX_BYTES || found.pixels > MAX_PIXELS {
            let limits = format!("{} MiB or {MAX_PIXELS} pixels", MAX_BYTES >> 20);
            return Err(refuse(format!("with that, its images pass the limit of {limits} in all")));
        }
        found.images.insert(path, image.clone());
        Ok(image)
    }

    /// A link is a URL, though some editors write a file's name as it is. `None` for another host.
    fn path_of(&self, link: &str) -> Option<PathBuf> {
        let local = ["file://localhost/", "file:///"].iter().find_map(|start| link.strip_prefix(start));
        let name = match local {
            Some(path) if cfg!(windows) => path.into(),
            Some(path) => format!("/{path}"),
            None => link.strip_prefix("file:").unwrap_or(link).into(),
        };
        // Windows would send the user's credentials to a host that a path names.
        let decoded = percent_encoding::percent_decode_str(&name).decode_utf8_lossy();
        if decoded.contains("://") || decoded.replace('\\', "/").starts_with("//") {
            return None;
        }
        let [literal, decoded] = [&*name, &decoded].map(|name| self.svg.with_file_name("").join(name));
        Some(if self.files.exists(&decoded) || !self.files.exists(&literal) { decoded } else { literal })
    }

    fn found(&self) -> MutexGuard<'_, Found> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An image and its number of pixels. Only its header is read.
fn image(bytes: Arc<Vec<u8>>, options: &Options, resolvers: &Resolvers) -> Result<(ImageKind, u64), String> {
    let unreadable =
        |cause: &dyn ToString| format!("it is no readable PNG, JPEG, GIF, WebP or SVG: {}", cause.to_string());
    let format = image::guess_format(&bytes).unwrap_or(ImageFormat::Bmp);
    let kind = match format {
        ImageFormat::Png => ImageKind::PNG,
        ImageFormat::Jpeg => ImageKind::JPEG,
        ImageFormat::Gif => ImageKind::GIF,
        ImageFormat::WebP => ImageKind::WEBP,
        _ => {
            let tree = Tree::from_data_nested(svg_text(&bytes)?.as_bytes(), options, resolvers);
            return Ok((ImageKind::SVG(tree.map_err(|cause| unreadable(&cause))?), 0));
        }
    };
    let sides = ImageReader::with_format(Cursor::new(&**bytes), format).into_dimensions();
    let pixels = pixel_count(sides.map_err(|cause| unreadable(&cause))?)?;
    Ok((kind(bytes), pixels))
}

/// The text of an SVG or an SVGZ, as usvg needs it.
pub(super) fn svg_text(bytes: &[u8]) -> Result<String, String> {
    let mut inflated = Vec::new();
    let mut gzip = flate2::read::GzDecoder::new(bytes);
    if gzip.header().is_none() {
        return modernised(&as_declared(bytes));
    }
    match gzip.by_ref().take(MAX_BYTES + 1).read_to_end(&mut inflated) {
        Ok(length) if length as u64 > MAX_BYTES => {
            Err(format!("inflated, it is larger than the limit of {} MiB", MAX_BYTES >> 20))
        }
        Ok(_) => modernised(&as_declared(&inflated)),
        Err(cause) => Err(format!("it is not a readable SVGZ: {cause}")),
    }
}

/// In the encoding that a byte-order mark or the XML declaration names, or else UTF-8.
fn as_declared(bytes: &[u8]) -> String {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    let label = head
        .split_once("?>")
        .and_then(|(declaration, _)| declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1));
    // Editors write "utf-16" there and save as UTF-8, and real UTF-16 could not have been read this far.
    let encoding =
        label.and_then(|label| Encoding::for_label(label.as_bytes())).map_or(UTF_8, Encoding::output_encoding);
    encoding.decode(bytes).0.trim_start().into()
}
