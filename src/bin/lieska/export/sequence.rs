//! A PNG for each frame. The folder ends with exactly the new clip, or stays as it was.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{Finished, Plan, Sink, png};
use crate::output::{Staged, cannot_write, folder_of};

/// A file name with `%d` or `%04d` in it.
pub struct Pattern<'a> {
    path: &'a Path,
    before: &'a str,
    digits: usize,
    after: &'a str,
}

impl<'a> Pattern<'a> {
    /// `None` for an ordinary name, such as `100%done.png` or `fire%203d.png` from a URL.
    pub fn of(path: &'a Path) -> Option<Self> {
        let (before, rest) = path.file_name()?.to_str()?.rsplit_once('%')?;
        let (width, after) = rest.split_once('d').filter(|(_, after)| !after.starts_with(char::is_alphabetic))?;
        let digits = match width.as_bytes() {
            [] => 0,
            [b'0'..=b'9'] | [b'0', b'0'..=b'9'] | [b'0', b'0' | b'1', b'0'..=b'9'] => width.parse().ok()?,
            _ => return None,
        };
        Some(Self { path, before, digits, after })
    }

    fn path_of(&self, frame: u32) -> PathBuf {
        self.path.with_file_name(format!("{}{frame:02$}{}", self.before, self.after, self.digits))
    }

    fn frame_named(&self, name: &str) -> Option<u32> {
        let frame = name.strip_prefix(self.before)?.strip_suffix(self.after)?.parse().ok()?;
        (self.path_of(frame).file_name()? == name).then_some(frame)
    }
}

/// None of the files appears until all are written.
pub struct Files {
    plan: Plan,
    staged: Vec<Staged>,
}

impl Files {
    pub fn new(plan: &Plan) -> Result<Self> {
        Staged::create(&Pattern::of(&plan.path).map_or(plan.path.clone(), |name| name.path_of(0)), &plan.inputs)?;
        outdated_frames(plan)?;
        Ok(Self { plan: plan.clone(), staged: Vec::new() })
    }
}

impl Sink for Files {
    fn write(&mut self, frame: &[u8]) -> Result<()> {
        let (Plan { path, inputs, .. }, number) = (&self.plan, self.staged.len() as u32);
        self.staged.push(match Pattern::of(path) {
            Some(name) => Staged::holding(&name.path_of(number), inputs, &png::signed(frame, number)?)?,
            None => Staged::holding(path, inputs, frame)?,
        });
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Finished> {
        Ok(Finished { outdated: outdated_frames(&self.plan)?, ..self.staged.into() })
    }
}

/// The frames of a longer clip, which an editor would import with the new one. Fails if any of
/// them is not ours to delete.
fn outdated_frames(plan: &Plan) -> Result<Vec<PathBuf>> {
    let (Some(pattern), mut outdated) = (Pattern::of(&plan.path), Vec::new()) else { return Ok(Vec::new()) };
    for entry in folder_of(&plan.path).read_dir()? {
        let entry = entry?;
        let frame = entry.file_name().to_str().and_then(|name| pattern.frame_named(name));
        let Some(frame) = frame.filter(|&frame| frame >= plan.timeline.frames) else { continue };
        let (path, mut start) = (pattern.path_of(frame), [0; 64]);
        let is_ours = entry.file_type()?.is_file()
            && File::open(&path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start.starts_with(&png::signed_head(&start, frame)?);
        if !is_ours {
            bail!(
                "{}: {} would pass for one of its frames, and is not Lieska's to delete; move it, or pick another name",
                cannot_write(&plan.path),
                path.display()
            );
        }
        // It may be an input, or read-only.
        Staged::create(&path, &plan.inputs)?;
        outdated.push(path);
    }
    Ok(outdated)
}
