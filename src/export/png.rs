//! PNG stills and animations.

use std::io::Write;
use std::time::Duration;

use png::{ColorType, chunk};

use super::plan::{Channels, Export};
use crate::{Error, Result, Size};

impl From<png::EncodingError> for Error {
    fn from(error: png::EncodingError) -> Self {
        match error {
            png::EncodingError::IoError(cause) => cause.into(),
            other => Self::Export(other.to_string()),
        }
    }
}

pub fn colour_type(channels: Channels) -> ColorType {
    match channels {
        Channels::Heat => ColorType::Grayscale,
        Channels::Opaque => ColorType::Rgb,
        Channels::Straight | Channels::Premultiplied => ColorType::Rgba,
    }
}

pub fn start<W: Write>(out: W, size: Size, channels: Channels) -> Result<png::Writer<W>> {
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(colour_type(channels));
    // The next level saves a thirtieth, and takes two thirds longer.
    encoder.set_deflate_compression(png::DeflateCompression::Level(5));
    encoder.set_filter(png::Filter::Adaptive);
    Ok(encoder.write_header()?)
}

/// A PNG of pixels that have one byte each for heat, three for opaque colour, or four with alpha.
pub fn encode(pixels: &[u8], size: Size, channels: Channels) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut writer = start(&mut file, size, channels)?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(file)
}

/// A frame's compressed data alone. The encoder would compress an animation on just one thread.
pub fn image_data(pixels: &[u8], size: Size, channels: Channels) -> Result<Vec<u8>> {
    let file = encode(pixels, size, channels)?;
    let (mut data, mut chunks) = (Vec::new(), &file[8..]);
    while let Some((length, rest)) = chunks.split_first_chunk() {
        let (body, after) = rest.split_at(4 + u32::from_be_bytes(*length) as usize);
        data.extend(body.strip_prefix(&chunk::IDAT.0).unwrap_or_default());
        chunks = &after[4..];
    }
    Ok(data)
}

/// Takes each frame's [`image_data`].
pub fn write_animation(export: &Export, frames: impl Iterator<Item = Result<Vec<u8>>>, out: impl Write) -> Result<()> {
    let (mut writer, plays) = (start(out, export.size, export.channels)?, u32::from(!export.timeline.repeats()));
    writer.write_chunk(chunk::acTL, [export.timeline.frames, plays].map(u32::to_be_bytes).as_flattened())?;
    let place = [export.size.width, export.size.height, 0, 0].map(u32::to_be_bytes);
    let replaces = [png::DisposeOp::None as u8, png::BlendOp::Source as u8];
    let mut chunks = 0u32;
    let mut numbered = |data: &[u8]| {
        chunks += 1;
        [&(chunks - 1).to_be_bytes(), data].concat()
    };
    for (index, frame) in (0..).zip(frames) {
        // Browsers cut a delay down to whole milliseconds.
        let delay = [export.timeline.rate.units_in(index, Duration::from_millis(1)) as u16, 1000].map(u16::to_be_bytes);
        writer
            .write_chunk(chunk::fcTL, &numbered(&[place.as_flattened(), delay.as_flattened(), &replaces].concat()))?;
        match index {
            0 => writer.write_chunk(chunk::IDAT, &frame?)?,
            _ => writer.write_chunk(chunk::fdAT, &numbered(&frame?))?,
        }
    }
    Ok(writer.finish()?)
}
