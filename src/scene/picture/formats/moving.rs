//! Tells a clip from a still.

use std::path::{Path, PathBuf};

use super::{animation, sequence};
use crate::scene::clip::Clip;
use crate::scene::files::{Files, extension};
use crate::scene::numbered::Numbered;
use crate::{Error, Result};

const VIDEOS: [&str; 12] = ["avi", "flv", "m4v", "mkv", "mov", "mp4", "mpeg", "mpg", "mxf", "ogv", "webm", "wmv"];

/// The clip, with the other files that it is made of. `None` for a still.
pub(in crate::scene) fn open(files: &Files, path: &Path, sequence_rate: f32) -> Result<Option<(Clip, Vec<PathBuf>)>> {
    let clip = match Numbered::of(path).filter(|_| !files.exists(path)) {
        Some(names) => return sequence::open(files, &names, sequence_rate.into()).map(Some),
        None if VIDEOS.contains(&&*extension(path)) => {
            let unable = || Error::file(path, "a video needs a decoder, which `Loader::open_videos_with` gives");
            Some(files.open_video.ok_or_else(unable)?(path)?)
        }
        None => animation::open(files, path)?,
    };
    Ok(clip.map(|clip| (clip, Vec::new())))
}
