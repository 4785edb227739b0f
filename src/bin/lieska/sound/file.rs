//! Decodes a file's sound through the user's ffmpeg.

use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::ChildStdout;

use anyhow::{Context, Result, bail};
use lieska::Soundtrack;

use super::device::RATE;
use crate::process::{Process, first_cause, reader};

/// A hundredth of a second.
const PIECE: usize = RATE as usize / 100;

pub struct Decoder {
    process: Process,
    output: BufReader<ChildStdout>,
    channels: usize,
    path: PathBuf,
}

pub fn analyse(path: &Path) -> Result<Soundtrack> {
    let (mut decoder, mut soundtrack) = (Decoder::start(path, 1)?, Soundtrack::new(path, RATE));
    while let Some(samples) = decoder.read()? {
        soundtrack.extend(&samples)?;
    }
    if soundtrack.length().is_zero() {
        bail!("{}: it has no sound in it", path.display());
    }
    Ok(soundtrack)
}

impl Decoder {
    pub fn start(path: &Path, channels: usize) -> Result<Self> {
        let arguments = format!("-map 0:a:0 -ac {channels} -ar {RATE} -f f32le -");
        let started = Process::reading(reader("ffmpeg", "", path).args(arguments.split(' ')));
        let (process, output) =
            started.with_context(|| format!("{}: a sound file needs ffmpeg; install it", path.display()))?;
        Ok(Self { process, output, channels, path: path.into() })
    }

    /// The next piece, with its channels interleaved. `None` at the end.
    pub fn read(&mut self) -> Result<Option<Vec<f32>>> {
        let mut bytes = Vec::new();
        if (&mut self.output).take((4 * PIECE * self.channels) as u64).read_to_end(&mut bytes)? > 0 {
            return Ok(Some(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()));
        }
        // Players skip the scraps that ffmpeg only complains of.
        match self.process.outcome()? {
            (status, _) if status.success() => Ok(None),
            (_, complaints) if complaints.contains("matches no streams") => {
                bail!("{}: it has no sound in it", self.path.display())
            }
            (status, complaints) => {
                bail!("{}: it is no readable sound file: {}", self.path.display(), first_cause(status, &complaints))
            }
        }
    }
}
