//! PNG stills, numbered sequences and animations.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lieska::Size;
use png::{ColorType, chunk};

use super::{Channels, Plan, Sink};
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

/// `path` with the frame's number in place of `%d` or `%04d`. `None` if its name has neither.
pub fn numbered(path: &Path, frame: usize) -> Option<PathBuf> {
    let (before, rest) = path.file_name()?.to_str()?.rsplit_once('%')?;
    let (width, after) = rest.split_once('d').filter(|(_, after)| !after.starts_with(char::is_alphabetic))?;
    let width = usize::from(if width.is_empty() { 0 } else { width.parse::<u8>().ok()? });
    Some(path.with_file_name(format!("{before}{frame:0width$}{after}")))
}

/// A file for each frame. None appears until all are written.
pub struct Files {
    plan: Plan,
    staged: Vec<Staged>,
}

impl Files {
    pub fn new(plan: &Plan) -> Result<Self> {
        let files = Self { plan: plan.clone(), staged: Vec::new() };
        Staged::create(&files.next_path(), &plan.inputs)?;
        Ok(files)
    }

    fn next_path(&self) -> PathBuf {
        numbered(&self.plan.path, self.staged.len()).unwrap_or_else(|| self.plan.path.clone())
    }
}

impl Sink for Files {
    fn write(&mut self, frame: &[u8]) -> Result<()> {
        let (staged, mut file) = Staged::create(&self.next_path(), &self.plan.inputs)?;
        self.staged.push(staged);
        Ok(file.write_all(frame)?)
    }

    fn finish(self: Box<Self>) -> Result<Vec<Staged>> {
        Ok(self.staged)
    }
}

pub struct Animation {
    writer: png::Writer<File>,
    staged: Staged,
    /// A frame's control chunk after its sequence number: the same for every frame.
    control: Vec<u8>,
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

        let place = [plan.size.width, plan.size.height, 0, 0].map(u32::to_be_bytes);
        let delay = [plan.timeline.rate.seconds, plan.timeline.rate.frames].map(u16::to_be_bytes);
        let replaces = [png::DisposeOp::None as u8, png::BlendOp::Source as u8];
        Ok(Self {
            writer,
            staged,
            control: [place.as_flattened(), delay.as_flattened(), &replaces].concat(),
            next_chunk: 0,
        })
    }

    fn write_numbered(&mut self, kind: chunk::ChunkType, data: &[u8]) -> Result<()> {
        self.next_chunk += 1;
        Ok(self.writer.write_chunk(kind, &[&(self.next_chunk - 1).to_be_bytes(), data].concat())?)
    }
}

impl Sink for Animation {
    fn write(&mut self, frame: &[u8]) -> Result<()> {
        self.write_numbered(chunk::fcTL, &self.control.clone())?;
        match self.next_chunk {
            1 => Ok(self.writer.write_chunk(chunk::IDAT, frame)?),
            _ => self.write_numbered(chunk::fdAT, frame),
        }
    }

    fn finish(self: Box<Self>) -> Result<Vec<Staged>> {
        self.writer.finish()?;
        Ok(vec![self.staged])
    }
}
