//! Works out from the options what to write, and refuses those that do not go together.

use std::fmt;
use std::path::PathBuf;

use bytesize::ByteSize;
use lieska::export::{Channels, Export, Format, Grid, Play, Rate, Timeline};
use lieska::{Numbered, Scene, Size};

use super::budget::{Budget, Quality};
use super::video::Codec;
use crate::cli::ExportOptions;
use crate::output::extension;
use crate::report::Usage;

const DEFAULT_RATE: f64 = 60.0;
const MAX_WEBP_SIDE: u32 = 16_383;
/// A sheet has too few cells for the usual length.
const ONCE_IN_A_SHEET: f64 = 2.0;

/// What holds the export's bytes.
#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    StandardOutput,
    File,
    Sequence,
    Video(Codec),
}

#[derive(Clone)]
pub struct Plan {
    pub path: PathBuf,
    /// Files that must not be overwritten.
    pub inputs: Vec<PathBuf>,
    /// The sound of a video.
    pub song: Option<PathBuf>,
    pub is_in_parts: bool,
    pub container: Container,
    pub export: Export,
    pub budget: Option<Budget>,
    pub quality: Quality,
}

impl Plan {
    pub fn new(options: &ExportOptions, scene: &Scene, mut size: Size) -> Result<Self, Usage> {
        let (container, format) = format_of(options)?;
        let song = scene.soundtrack().map(|track| track.file().to_owned());
        let can_be_still = (container, format) == (Container::File, Format::Png)
            || (container == Container::StandardOutput && song.is_none());
        let (rate, frames) = length_of(options, scene, format, can_be_still)?;
        let play = match (options.looping || options.parts, options.once) {
            (true, _) => Play::Loop,
            (_, is_asked) if is_asked || (scene.settings().duration > 0.0 && frames > 2) => Play::Once,
            _ => Play::Freely,
        };
        if options.parts && container == Container::StandardOutput {
            return Err(Usage("--parts writes three files, so it needs a name for them".into()));
        }
        if options.parts && song.is_some() {
            return Err(Usage("--parts cannot share one --audio among its three files; use --loop or --once".into()));
        }
        let format =
            if (container, format) == (Container::File, Format::Png) && frames > 1 { Format::Apng } else { format };
        let channels = match (options.heat, options.premultiplied, options.alpha) {
            (true, ..) => Channels::Heat,
            (_, true, _) => Channels::Premultiplied,
            (.., true) => Channels::Straight,
            _ => Channels::Opaque,
        };
        if container == Container::Video(Codec::H264) {
            if channels.has_alpha() {
                return Err(Usage("MP4 has no alpha; write a .webm, a .mov or an .apng".into()));
            }
            // Players take H.264 only at even sizes.
            size = Size::new(size.width.next_multiple_of(2), size.height.next_multiple_of(2));
        }
        let is_webp = container == Container::Video(Codec::WebP);
        if is_webp && rate.per_second() > Format::Apng.fastest() {
            return Err(Usage(format!(
                "browsers cannot play a WebP at {rate} fps; the most is {}",
                Format::Apng.fastest()
            )));
        }
        if is_webp && size.width.max(size.height) > MAX_WEBP_SIDE {
            return Err(Usage(format!("a WebP is at most {MAX_WEBP_SIDE} pixels a side, not {size}")));
        }
        match options.max_size {
            Some(_) if !(is_webp || format == Format::GIF) => {
                return Err(Usage("--max-size is for a .gif or a .webp".into()));
            }
            Some(limit) if limit < ByteSize::kb(1) => {
                return Err(Usage(format!("--max-size {limit} is too small for any fire; give a unit, as in 128KB")));
            }
            _ => {}
        }
        let keeps_rate = options.fps.is_some() || options.frames.is_some();
        let timeline = Timeline { rate, frames, warmup: options.warmup, play };
        let export = Export { format, size, channels, timeline };
        export.check().map_err(|cause| Usage(cause.to_string()))?;
        Ok(Self {
            path: options.output.clone(),
            inputs: scene.files().iter().cloned().chain(song.clone()).collect(),
            song: song.filter(|_| !is_webp),
            is_in_parts: options.parts,
            container,
            export,
            budget: options.max_size.map(|limit| Budget { limit, keeps_rate, keeps_size: scene.settings().is_plain() }),
            quality: Quality::Full,
        })
    }

    /// For `fire.webm`, the plan of `fire-intro.webm` or the like.
    pub fn part(&self, name: &str, export: Export) -> Self {
        let mut file = self.path.file_stem().unwrap_or_default().to_owned();
        file.push(format!("-{name}."));
        file.push(self.path.extension().unwrap_or_default());
        Self { path: self.path.with_file_name(file), export, ..self.clone() }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Export { format, size, channels, timeline: Timeline { frames, rate, play, .. } } = self.export;
        match (self.container, format) {
            (Container::StandardOutput, _) => write!(f, "raw frames: {size}")?,
            (_, Format::Sheet { .. }) => write!(f, "{} and its .json: {size}", self.path.display())?,
            _ => write!(f, "{}: {size}", self.path.display())?,
        }
        if frames > 1 {
            write!(f, ", {frames} frames at {rate} fps")?;
        }
        let notes = [
            (format == Format::Apng, ", animated PNG"),
            (self.quality != Quality::Full, ", lower quality"),
            (play == Play::Loop, ", looping"),
            (channels == Channels::Heat, ", heat"),
            (channels == Channels::Straight, ", with alpha"),
            (channels == Channels::Premultiplied, ", with premultiplied alpha"),
        ];
        notes.iter().filter(|(applies, _)| *applies).try_for_each(|(_, note)| f.write_str(note))
    }
}

fn format_of(options: &ExportOptions) -> Result<(Container, Format), Usage> {
    let path = &options.output;
    let refuse = |cause: &str| Err(Usage(format!("{}: {cause}", path.display())));
    let video = |codec: Codec| (Container::Video(codec), Format::Raw);
    let named = match extension(path).as_str() {
        _ if path.as_os_str() == "-" => (Container::StandardOutput, Format::Raw),
        "png" if Numbered::of(path).is_some() => (Container::Sequence, Format::Png),
        _ if Numbered::of(path).is_some() => return refuse("only PNGs can be a numbered sequence"),
        "png" => (Container::File, Format::Png),
        "apng" => (Container::File, Format::Apng),
        "gif" => (Container::File, Format::GIF),
        "webp" => video(Codec::WebP),
        "mp4" => video(Codec::H264),
        "webm" => video(Codec::Vp9),
        "mov" => video(Codec::ProRes),
        _ => return refuse("the output is a .png, .apng, .gif, .webp, .mp4, .webm or .mov, or - for raw frames"),
    };
    match (options.sheet, named) {
        (None, _) => Ok(named),
        (Some(grid), (Container::File, Format::Png)) => {
            Ok((Container::File, Format::Sheet { grid, extrude: options.extrude }))
        }
        (Some(_), _) => refuse("a sprite sheet is one .png"),
    }
}

fn length_of(options: &ExportOptions, scene: &Scene, format: Format, can_be_still: bool) -> Result<(Rate, u32), Usage> {
    let (cells, s) = (options.sheet.map(Grid::cells), scene.settings());
    let lengths = if options.looping || options.parts { [s.repeat, s.duration] } else { [s.duration, s.repeat] };
    let own = lengths.into_iter().find(|&seconds| seconds > 0.0).map(f64::from);
    let own = own.or(scene.clip().map(|clip| clip.length.as_secs_f64()));
    let for_sheet = own.or(options.once.then_some(ONCE_IN_A_SHEET));
    let rate = match (options.fps, cells.zip(options.seconds.or(for_sheet))) {
        (Some(rate), _) => rate,
        (None, Some((cells, seconds))) if options.seconds.is_none() => {
            Rate::near((f64::from(options.frames.unwrap_or(cells)) / seconds).clamp(1.0, 240.0)).map_err(Usage)?
        }
        (None, Some((cells, seconds))) => Rate::near(f64::from(cells) / seconds)
            .map_err(|cause| Usage(format!("{cells} frames cannot last {seconds} seconds: {cause}")))?,
        (None, None) => match scene.clip() {
            Some(clip) => Rate::of_clip(clip.per_second.min(format.fastest())),
            None => Rate::near(DEFAULT_RATE.min(format.fastest())).map_err(Usage)?,
        },
    };
    let frames = match (options.frames, options.seconds, cells) {
        (Some(frames), ..) => frames,
        (_, Some(_), Some(cells)) if options.fps.is_none() => cells,
        (_, None, Some(cells)) => cells,
        (_, None, None) if can_be_still && !(options.looping || options.once || options.parts) => 1,
        (_, seconds, _) => {
            // Its last frame must not cut a song short.
            let song = scene.soundtrack().map(|track| track.length().as_secs_f64() + 0.499 / rate.per_second());
            let (seconds, most) =
                (seconds.or(song).or(own).unwrap_or(scene.length().as_secs_f64()), Timeline::MAX_FRAMES);
            let frames = (seconds * rate.per_second()).round();
            if !(1.0..=f64::from(most)).contains(&frames) {
                return Err(Usage(format!("--seconds {seconds} at {rate} fps is not from 1 to {most} frames")));
            }
            frames as u32
        }
    };
    Ok((rate, frames))
}
