//! PNG, JPEG, BMP, GIF and WebP files.

use std::io::Cursor;
use std::path::Path;

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage, imageops};

use crate::scene::clip::Still;
use crate::scene::files::Files;
use crate::scene::plane::{Plane, Rgba};
use crate::scene::size::{Area, Size};
use crate::{Error, Result};

/// The limit for images, SVGs and fonts.
pub(super) const MAX_BYTES: u64 = 256 << 20;
/// More than any camera gives.
pub(super) const MAX_PIXELS: u64 = 250_000_000;
/// The last of the halved copies is at most this large.
const SMALLEST_COPY: u32 = 512;

/// A premultiplied image, then copies of it at half the size each, so that any size draws quickly.
pub(super) struct Raster(Vec<RgbaImage>);

impl Raster {
    pub(super) fn open(files: &Files, path: &Path) -> Result<Self> {
        Ok(Self::new(decode(files, path)?.into_rgba8(), SMALLEST_COPY))
    }

    /// A clip's frame is drawn only once, and so needs no copies.
    pub(super) fn of(Still { size, mut pixels, .. }: Still) -> Self {
        pixels.resize(4 * size.count(), 0);
        Self::new(RgbaImage::from_raw(size.width, size.height, pixels).unwrap_or_default(), u32::MAX)
    }

    fn new(mut image: RgbaImage, smallest_copy: u32) -> Self {
        for [r, g, b, alpha] in image.as_chunks_mut().0.iter_mut().filter(|pixel| pixel[3] < 255) {
            [*r, *g, *b] = [*r, *g, *b].map(|channel| (u32::from(channel) * u32::from(*alpha) / 255) as u8);
        }
        let halved = |image: &RgbaImage| {
            let is_large = image.width().max(image.height()) > smallest_copy;
            is_large.then(|| imageops::thumbnail(image, image.width().div_ceil(2), image.height().div_ceil(2)))
        };
        Self(std::iter::successors(Some(image), halved).collect())
    }

    pub fn size(&self) -> Size {
        size_of(&self.0[0])
    }

    pub fn draw(&self, part: Area, size: Size) -> Vec<Rgba> {
        let is_sharp_enough = |image: &&RgbaImage| part.pixels(size_of(image)).1.height >= size.height;
        let image = self.0.iter().rfind(is_sharp_enough).unwrap_or(&self.0[0]);
        let ([x, y], count) = part.pixels(size_of(image));
        let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Bilinear)).use_alpha(false);
        let options = options.crop(x.into(), y.into(), count.width.into(), count.height.into());
        let mut drawn = Image::new(size.width, size.height, PixelType::U8x4);
        // It fails only for a part with no pixels, which stays clear.
        if let Ok(source) = ImageRef::new(image.width(), image.height(), image, PixelType::U8x4) {
            Resizer::new().resize(&source, &mut drawn, &options).ok();
        }
        drawn.buffer().as_chunks().0.to_vec()
    }
}

/// An image's size and its pixels, with straight alpha.
pub(in crate::scene) fn pixels(files: &Files, path: &Path) -> Result<(Size, Vec<Rgba>)> {
    let image = decode(files, path)?.into_rgba8();
    Ok((size_of(&image), image.as_chunks().0.to_vec()))
}

/// An image's size, its red channel, and that channel resized to `small`.
pub(in crate::scene) fn red_channel(files: &Files, path: &Path, small: Size) -> Result<(Size, Vec<u8>, Plane)> {
    let image = decode(files, path)?.into_rgb8();
    let size = Size::new(image.width(), image.height());
    let resized = imageops::thumbnail(&image, small.width, small.height);
    let plane = Plane::from_fn(small, |x, y| resized[(x as u32, y as u32)][0].into());
    Ok((size, image.pixels().map(|pixel| pixel[0]).collect(), plane))
}

fn size_of(image: &RgbaImage) -> Size {
    Size::new(image.width(), image.height())
}

/// Fails past the limit.
pub(super) fn pixel_count((width, height): (u32, u32)) -> Result<u64, String> {
    match u64::from(width) * u64::from(height) {
        count @ 1..=MAX_PIXELS => Ok(count),
        _ => Err(format!("it is {width}x{height}, and an image has from 1 to {MAX_PIXELS} pixels")),
    }
}

/// The image, turned upright.
fn decode(files: &Files, path: &Path) -> Result<DynamicImage> {
    let fail = |cause: image::ImageError| {
        Error::file(path, format!("it is not a readable PNG, JPEG, BMP, GIF or WebP: {cause}"))
    };
    let reader = ImageReader::new(Cursor::new(files.read(path, MAX_BYTES)?));
    let mut decoder = reader.with_guessed_format().map_err(|cause| fail(cause.into()))?.into_decoder().map_err(fail)?;
    pixel_count(decoder.dimensions()).map_err(|cause| Error::file(path, cause))?;
    let orientation = decoder.orientation().map_err(fail)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(fail)?;
    image.apply_orientation(orientation);
    Ok(image)
}
