//! Where an export's bytes go until they are whole.

use std::fs::File;
use std::io::{Stdout, Write};

use anyhow::{Context, Result, bail};
use lieska::Numbered;
use serde_json::Value;

use super::plan::{Container, Plan};
use super::sequence::Sequence;
use super::video::Ffmpeg;
use crate::output::{Inputs, Staged, cannot_write, publish};

pub enum Destination {
    StandardOutput(Stdout),
    /// The file that is written, and a sheet's JSON.
    File(File, Vec<Staged>),
    Sequence(Sequence),
    Video(Ffmpeg),
}

impl Destination {
    pub fn open(plan: &Plan) -> Result<Self> {
        let (Plan { path, export, .. }, inputs) = (plan, &Inputs::new(&plan.inputs));
        Ok(match (plan.container, Numbered::of(path)) {
            (Container::StandardOutput, _) => Self::StandardOutput(std::io::stdout()),
            (Container::Video(codec), _) => {
                Self::Video(Ffmpeg::start(path, inputs, export, codec, plan.quality, plan.song.as_deref())?)
            }
            (Container::Sequence, Some(pattern)) => {
                Self::Sequence(Sequence::new(pattern, inputs, export.timeline.frames)?)
            }
            _ => {
                let (staged, file) = Staged::create(path, inputs)?;
                Self::File(file, std::iter::once(staged).chain(sheet_json(plan, inputs)?).collect())
            }
        })
    }

    pub fn writer(&mut self) -> &mut (dyn Write + Send) {
        match self {
            Self::StandardOutput(out) => out,
            Self::File(file, _) => file,
            Self::Sequence(sequence) => sequence,
            Self::Video(ffmpeg) => ffmpeg,
        }
    }

    /// The size of a single file, once all of it has been written.
    pub fn bytes(&mut self) -> Result<u64> {
        match self {
            Self::File(file, _) => Ok(file.metadata()?.len()),
            Self::Video(ffmpeg) => ffmpeg.bytes(),
            Self::StandardOutput(_) | Self::Sequence(_) => bail!("it is not a single file"),
        }
    }

    /// Returns a warning, if there is one.
    pub fn publish(self, plan: &Plan) -> Result<Option<String>> {
        match self {
            Self::StandardOutput(_) => {}
            Self::File(file, staged) => {
                drop(file);
                publish(&staged, &[])?;
            }
            Self::Sequence(sequence) => sequence.publish()?,
            Self::Video(ffmpeg) => {
                let (staged, said) = ffmpeg.finish().with_context(|| cannot_write(&plan.path))?;
                staged.publish()?;
                return Ok((!said.is_empty()).then(|| format!("warning: ffmpeg said: {said}")));
            }
        }
        Ok(None)
    }
}

fn sheet_json(Plan { path, export, .. }: &Plan, inputs: &Inputs) -> Result<Option<Staged>> {
    let Some(json) = export.sheet_json(&path.file_name().unwrap_or_default().to_string_lossy()) else {
        return Ok(None);
    };
    // The user never named this file, so only one of our own may be replaced.
    let path = path.with_extension("json");
    let is_ours =
        |older: Vec<u8>| serde_json::from_slice::<Value>(&older).is_ok_and(|older| older["meta"]["app"] == "lieska");
    if path.symlink_metadata().is_ok() && !(path.is_file() && std::fs::read(&path).is_ok_and(is_ours)) {
        bail!("{}: a file of that name is there, and Lieska did not write it", cannot_write(&path));
    }
    Staged::holding(&path, inputs, json.as_bytes()).map(Some)
}
