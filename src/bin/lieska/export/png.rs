//! PNG stills and animations.

use std::fs::File;
use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result};
use lieska::Size;
use png::{ColorType, chunk};

use super::{Channels, Finished, Plan, Sink};
use crate::output::Staged;

pub fn start<W: Write>(out: W, size: Size, channels: Channels) -> Result<png::Writer<W>> {
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(match channels {
        Channels::Grey => ColorType::Grayscale,
        Channels::Rgb => ColorType::Rgb,
        Channels::Rgba => ColorType::Rgba,
    });
    encoder.set_compression(png::Compression::Fast);
    Ok(encoder.write_header()?)
}

pub fn encode(pixels: &[u8], size: Size, channels: Channels) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut writer = start(&mut file, size, channels)?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(file)
}

/// The bytes of a PNG's signature and header chunk.
const HEAD: usize = 33;

/// The head of a PNG with a chunk that says which frame of ours it is. The chunk is private and
/// unsafe to copy, so an editor that changes the picture must drop it.
pub fn signed_head(file: &[u8], frame: u32) -> Result<Vec<u8>> {
    let mut empty = Vec::new();
    start(&mut empty, Size::new(1, 1), Channels::Grey)?
        .write_chunk(chunk::ChunkType(*b"liSK"), &frame.to_be_bytes())?;
    Ok([file.get(..HEAD).unwrap_or_default(), &empty[HEAD..HEAD + 16]].concat())
}

pub fn signed(file: &[u8], frame: u32) -> Result<Vec<u8>> {
    Ok([&signed_head(file, frame)?, &file[HEAD..]].concat())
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

pub struct Animation {
    writer: png::Writer<File>,
    staged: Staged,
    plan: Plan,
    frames_written: u32,
    next_chunk: u32,
}

impl Animation {
    pub fn create(plan: &Plan) -> Result<Self> {
        let (staged, file) = Staged::create(&plan.path, &plan.inputs)?;
        let cannot_write = || crate::output::cannot_write(&plan.path);
        let mut writer = start(file, plan.size, plan.channels).with_context(cannot_write)?;
        let plays_forever = 0;
        let animation = [plan.timeline.frames, plays_forever].map(u32::to_be_bytes);
        writer.write_chunk(chunk::acTL, animation.as_flattened()).with_context(cannot_write)?;
        Ok(Self { writer, staged, plan: plan.clone(), frames_written: 0, next_chunk: 0 })
    }

    fn write_numbered(&mut self, kind: chunk::ChunkType, data: &[u8]) -> Result<()> {
        self.next_chunk += 1;
        Ok(self.writer.write_chunk(kind, &[&(self.next_chunk - 1).to_be_bytes(), data].concat())?)
    }
}

impl Sink for Animation {
    fn write(&mut self, frame: &[u8]) -> Result<()> {
        let place = [self.plan.size.width, self.plan.size.height, 0, 0].map(u32::to_be_bytes);
        // Browsers cut a delay down to whole milliseconds.
        let milliseconds = self.plan.timeline.rate.units_in(self.frames_written, Duration::from_millis(1));
        let delay = [milliseconds as u16, 1000].map(u16::to_be_bytes);
        let replaces = [png::DisposeOp::None as u8, png::BlendOp::Source as u8];
        self.write_numbered(chunk::fcTL, &[place.as_flattened(), delay.as_flattened(), &replaces].concat())?;
        self.frames_written += 1;
        match self.next_chunk {
            1 => Ok(self.writer.write_chunk(chunk::IDAT, frame)?),
            _ => self.write_numbered(chunk::fdAT, frame),
        }
    }

    fn finish(self: Box<Self>) -> Result<Finished> {
        self.writer.finish()?;
        Ok(vec![self.staged].into())
    }
}
