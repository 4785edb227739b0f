//! Works out from the options what to write, and refuses those that do not go together.

use std::fmt;
use std::path::PathBuf;

use lieska::{Settings, Size};

use super::pixels::Channels;
use super::sequence::Pattern;
use super::sheet::Grid;
use super::timeline::{Rate, Timeline};
use super::video::Codec;
use crate::cli::{ExportOptions, Usage};
use crate::output::extension;

/// Over four hours at 60 frames a second.
pub const MAX_FRAMES: u32 = 1_000_000;
const DEFAULT_SECONDS: f64 = 4.0;
/// Browsers show a frame of 10 ms or less for 100 ms. A GIF counts in 10 ms, and an APNG in 1 ms.
const MAX_GIF_RATE: u16 = 50;
const MAX_APNG_RATE: u16 = 90;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Raw,
    Png,
    Sequence,
    Apng,
    Gif,
    Sheet(Grid),
    Video(Codec),
}

#[derive(Clone)]
pub struct Plan {
    pub path: PathBuf,
    /// Files that must not be overwritten.
    pub inputs: Vec<PathBuf>,
    pub format: Format,
    pub size: Size,
    pub channels: Channels,
    pub is_premultiplied: bool,
    pub extrude: u32,
    pub timeline: Timeline,
}

impl Plan {
    pub fn new(options: &ExportOptions, settings: &Settings, inputs: Vec<PathBuf>) -> Result<Self, Usage> {
        let format = format_of(options)?;
        let (rate, frames) = length_of(options, format)?;
        let format = if format == Format::Png && frames > 1 { Format::Apng } else { format };
        if format == Format::Apng && rate.per_second() > f64::from(MAX_APNG_RATE) {
            return Err(Usage(format!(
                "browsers cannot play an animated PNG at {rate} fps; the most is {MAX_APNG_RATE}, so write a video or a sequence"
            )));
        }
        let channels = match (options.heat, options.alpha || options.premultiplied) {
            (true, _) => Channels::Grey,
            (_, true) => Channels::Rgba,
            _ => Channels::Rgb,
        };
        let mut size = settings.size;
        if format == Format::Video(Codec::H264) {
            if channels == Channels::Rgba {
                return Err(Usage("MP4 has no alpha; write a .webm, a .mov or an .apng".into()));
            }
            // Players take H.264 only at even sizes.
            size = Size::new(size.width.next_multiple_of(2), size.height.next_multiple_of(2));
        }
        if let Format::Sheet(grid) = format {
            grid.sheet_size(size, options.extrude)?;
        }
        let warmup = options.warmup.unwrap_or(settings.steps_to_light(size));
        Ok(Self {
            path: options.output.clone(),
            inputs,
            format,
            size,
            channels,
            is_premultiplied: options.premultiplied,
            extrude: options.extrude,
            timeline: Timeline {
                rate,
                frames,
                warmup,
                warmup_is_given: options.warmup.is_some(),
                is_loop: options.looping,
            },
        })
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.format {
            Format::Raw => write!(f, "raw frames: ")?,
            Format::Sheet(_) => write!(f, "{} and its .json: ", self.path.display())?,
            _ => write!(f, "{}: ", self.path.display())?,
        }
        write!(f, "{}", self.size)?;
        let Timeline { frames, rate, is_loop, .. } = self.timeline;
        if frames > 1 {
            write!(f, ", {frames} frames at {rate} fps")?;
        }
        let notes = [
            (self.format == Format::Apng, ", animated PNG"),
            (is_loop, ", looping"),
            (self.channels == Channels::Grey, ", heat"),
            (self.channels == Channels::Rgba && !self.is_premultiplied, ", with alpha"),
            (self.is_premultiplied, ", with premultiplied alpha"),
        ];
        notes.iter().filter(|(applies, _)| *applies).try_for_each(|(_, note)| f.write_str(note))
    }
}

fn format_of(options: &ExportOptions) -> Result<Format, Usage> {
    let path = &options.output;
    let refuse = |cause: &str| Err(Usage(format!("{}: {cause}", path.display())));
    let format = match extension(path).as_str() {
        _ if path.as_os_str() == "-" => Format::Raw,
        "png" if Pattern::of(path).is_some() => Format::Sequence,
        "png" => Format::Png,
        "apng" => Format::Apng,
        "gif" => Format::Gif,
        "mp4" => Format::Video(Codec::H264),
        "webm" => Format::Video(Codec::Vp9),
        "mov" => Format::Video(Codec::ProRes),
        _ => return refuse("the output is a .png, .apng, .gif, .mp4, .webm or .mov, or - for raw frames"),
    };
    match (options.sheet, format) {
        (None, _) => Ok(format),
        (Some(grid), Format::Png) => Ok(Format::Sheet(grid)),
        (Some(_), _) => refuse("a sprite sheet is one .png"),
    }
}

fn length_of(options: &ExportOptions, format: Format) -> Result<(Rate, u32), Usage> {
    let cells = options.sheet.map(Grid::cells);
    let rate = match (options.fps, cells.zip(options.seconds)) {
        (Some(rate), _) => rate,
        (None, Some((cells, seconds))) => Rate::near(f64::from(cells) / seconds)
            .map_err(|cause| Usage(format!("{cells} frames cannot last {seconds} seconds: {cause}")))?,
        (None, None) => Rate::whole(if format == Format::Gif { MAX_GIF_RATE } else { 60 }),
    };
    if format == Format::Gif && rate.per_second() > f64::from(MAX_GIF_RATE) {
        return Err(Usage(format!(
            "a GIF cannot play at {rate} fps; the most is {MAX_GIF_RATE}, and 25 and 20 are exact too"
        )));
    }

    let is_still = matches!(format, Format::Png | Format::Raw) && !options.looping;
    let frames = match (options.frames, options.seconds, cells) {
        (Some(frames), ..) => frames,
        (_, Some(_), Some(cells)) if options.fps.is_none() => cells,
        (_, None, Some(cells)) => cells,
        (_, None, None) if is_still => 1,
        (_, seconds, _) => {
            let seconds = seconds.unwrap_or(DEFAULT_SECONDS);
            let frames = (seconds * rate.per_second()).round();
            if !(1.0..=f64::from(MAX_FRAMES)).contains(&frames) {
                return Err(Usage(format!("--seconds {seconds} at {rate} fps is not from 1 to {MAX_FRAMES} frames")));
            }
            frames as u32
        }
    };
    match cells {
        Some(cells) if frames > cells => Err(Usage(format!("{frames} frames do not fit in a sheet of {cells} cells"))),
        _ => Ok((rate, frames)),
    }
}
