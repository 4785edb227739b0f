//! A PNG for each frame. The folder ends with exactly the new clip, or stays as it was.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use lieska::Numbered;

use crate::output::{Inputs, Staged, cannot_write, folder_of, publish};

/// The bytes of a PNG's signature and header chunk.
const HEAD: usize = 33;

/// Takes a PNG between each two flushes. None of the files appears until all are written.
pub struct Sequence {
    pattern: Numbered,
    inputs: Inputs,
    frames: u32,
    next: Vec<u8>,
    staged: Vec<Staged>,
}

impl Sequence {
    pub fn new(pattern: Numbered, inputs: &Inputs, frames: u32) -> Result<Self> {
        Staged::create(&pattern.path_of(0), inputs)?;
        let sequence = Self { pattern, inputs: inputs.clone(), frames, next: Vec::new(), staged: Vec::new() };
        sequence.outdated_frames()?;
        Ok(sequence)
    }

    pub fn publish(self) -> Result<()> {
        publish(&self.staged, &self.outdated_frames()?)
    }

    /// The frames of a longer clip, which an editor would import with the new one. Fails if any of
    /// them is not ours to delete.
    fn outdated_frames(&self) -> Result<Vec<PathBuf>> {
        let mut outdated = Vec::new();
        for entry in folder_of(self.pattern.path()).read_dir()? {
            let entry = entry?;
            let frame = entry.file_name().to_str().and_then(|name| self.pattern.frame_named(name));
            let Some(frame) = frame.filter(|&frame| frame >= self.frames) else { continue };
            let (path, mut start) = (self.pattern.path_of(frame), [0; 64]);
            let is_ours = entry.file_type()?.is_file()
                && File::open(&path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && start[HEAD..].starts_with(&signature(frame)?);
            if !is_ours {
                bail!(
                    "{}: {} would pass for one of its frames, and is not Lieska's to delete; move it, or pick another name",
                    cannot_write(self.pattern.path()),
                    path.display()
                );
            }
            // It may be an input, or read-only.
            Staged::create(&path, &self.inputs)?;
            outdated.push(path);
        }
        Ok(outdated)
    }
}

impl Write for Sequence {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.next.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let (frame, png) = (self.staged.len() as u32, std::mem::take(&mut self.next));
        let Some((head, rest)) = png.split_at_checked(HEAD) else { return Ok(()) };
        let staged =
            Staged::holding(&self.pattern.path_of(frame), &self.inputs, &[head, &signature(frame)?, rest].concat());
        self.staged.push(staged.map_err(|cause| io::Error::other(format!("{cause:#}")))?);
        Ok(())
    }
}

/// A chunk that says which frame of ours a PNG is. Its name marks it as private and unsafe to copy,
/// so an editor that changes the picture must drop it.
fn signature(frame: u32) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    png::Encoder::new(&mut file, 1, 1)
        .write_header()?
        .write_chunk(png::chunk::ChunkType(*b"liSK"), &frame.to_be_bytes())?;
    Ok(file[HEAD..HEAD + 16].into())
}
