//! Reads videos through the user's ffmpeg.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::ChildStdout;
use std::sync::Arc;
use std::time::Duration;

use lieska::export::Rate;
use lieska::{Clip, Error, Frames, Result, Size, Still};

use crate::process::{Process, first_cause, reader};

const PROBE: &str = "-select_streams V:0 -of compact -show_entries \
                     packet=pts_time,dts_time,duration_time,flags:stream=codec_name,r_frame_rate,width,height:stream_tags=alpha_mode";

/// A rate that varies is often stated as a far higher one than this.
const FASTEST_BASE: f64 = 60.0;

/// What ffprobe says of a video. Containers often state no length, or the sound's, so the packets are added up.
#[derive(Default)]
struct Probed {
    frames: u32,
    /// The earliest and the latest frame's time, and the latest's end.
    times: Option<[f64; 3]>,
    stated_rate: Option<Rate>,
    size: String,
    /// ffmpeg's own VP8 and VP9 decoders drop alpha.
    decoder: &'static str,
}

pub fn open(path: &Path) -> Result<Clip> {
    std::fs::File::open(path).map_err(|cause| failure(path, cause))?;
    let (mut process, output) = start("ffprobe", path, "", PROBE)?;
    let mut probed = Probed::default();
    output.lines().map_while(io::Result::ok).for_each(|line| probed.add(&line));
    finish(&mut process, path, "it is not a whole, readable video")?;
    let [first, last, end] = probed.times.ok_or_else(|| failure(path, "it has no video frames"))?;
    probed.size.parse::<Size>().map_err(|cause| failure(path, cause))?;

    // A rate that varies becomes an even one.
    let mean = if last > first { f64::from(probed.frames - 1) / (last - first) } else { 1.0 };
    let is_true = |rate: &Rate| (0.99 * mean..=(1.01 * mean).max(FASTEST_BASE)).contains(&rate.per_second());
    let rate = probed.stated_rate.filter(is_true).unwrap_or(Rate::of_clip(mean));
    let frames = ((end.max(last + rate.per_second().recip()) - first) * rate.per_second()).round() as u32;
    let (path, decoder) = (path.to_owned(), probed.decoder);
    let open = move || Ok(Box::new(Decoding::start(&path, decoder, rate, frames)?) as Frames);
    Ok(Clip { length: rate.time_of(frames), per_second: rate.per_second(), open: Arc::new(open) })
}

impl Probed {
    fn add(&mut self, line: &str) {
        let field = |key: &str| {
            line.split('|').find_map(|field| field.split_once('=').filter(|(name, _)| name.eq_ignore_ascii_case(key)))
        };
        let text = |key: &str| field(key).map_or("", |(_, value)| value);
        let seconds = |key: &str| text(key).parse::<f64>().ok();
        if line.starts_with("stream|") {
            (self.stated_rate, self.size) =
                (text("r_frame_rate").parse().ok(), format!("{}x{}", text("width"), text("height")));
            self.decoder = match (text("codec_name"), text("tag:alpha_mode")) {
                ("vp9", "1") => "-c:v libvpx-vp9",
                ("vp8", "1") => "-c:v libvpx",
                _ => "",
            };
        // An edit list discards some packets.
        } else if let Some(time) = seconds("pts_time").or(seconds("dts_time")).filter(|_| !text("flags").contains('D'))
        {
            let ends = time + seconds("duration_time").unwrap_or(0.0);
            let [first, last, end] = self.times.unwrap_or([time; 3]);
            (self.frames, self.times) = (self.frames + 1, Some([first.min(time), last.max(time), end.max(ends)]));
        }
    }
}

struct Decoding {
    process: Process,
    output: BufReader<ChildStdout>,
    path: PathBuf,
    rate: Rate,
    frame: u32,
    frames: u32,
}

impl Decoding {
    fn start(path: &Path, decoder: &str, rate: Rate, frames: u32) -> Result<Self> {
        let (count, seconds) = rate.as_fraction();
        // Each PAM states its size, which turning the picture upright or squaring its pixels may have changed.
        let after = format!(
            "-map 0:V:0 -vf setpts=PTS-STARTPTS,fps={count}/{seconds},scale=round(iw*sar):ih \
             -pix_fmt rgba -c:v pam -f image2pipe -"
        );
        let (process, output) = start("ffmpeg", path, &format!("-nostdin -xerror {decoder}"), &after)?;
        Ok(Self { process, output, path: path.into(), rate, frame: 0, frames })
    }

    fn read(&mut self) -> Option<Still> {
        let header: Vec<String> =
            (&mut self.output).lines().map_while(io::Result::ok).take_while(|line| line != "ENDHDR").collect();
        let side = |name: &str| header.iter().find_map(|line| line.strip_prefix(name));
        let size: Size = format!("{}x{}", side("WIDTH")?, side("HEIGHT")?).parse().ok()?;
        let mut pixels = vec![0; 4 * size.count()];
        self.output.read_exact(&mut pixels).ok()?;
        let length: Duration = self.rate.time_of(self.frame + 1) - self.rate.time_of(self.frame);
        Some(Still { size, pixels, length })
    }
}

impl Iterator for Decoding {
    type Item = Result<Still>;

    fn next(&mut self) -> Option<Self::Item> {
        let still = self.read();
        self.frame += u32::from(still.is_some());
        // ffmpeg patches over some damage, and only complains of it. So hear it out before the last frame counts.
        if still.is_none() || self.frame >= self.frames {
            io::copy(&mut self.output, &mut io::sink()).ok();
            if let Err(error) = finish(&mut self.process, &self.path, &format!("it breaks off by frame {}", self.frame))
            {
                return Some(Err(error));
            }
        }
        still.map(Ok)
    }
}

fn start(program: &str, path: &Path, before: &str, after: &str) -> Result<(Process, BufReader<ChildStdout>)> {
    let started = Process::reading(reader(program, before, path).args(after.split_whitespace()));
    started.map_err(|cause| failure(path, format!("a video needs {program} ({cause}); install ffmpeg")))
}

/// Any complaint counts, since ffmpeg ends with success on a file that is cut short.
fn finish(process: &mut Process, path: &Path, what: &str) -> Result<()> {
    match process.outcome().map_err(|cause| failure(path, cause))? {
        (status, complaints) if status.success() && complaints.is_empty() => Ok(()),
        (status, complaints) => Err(failure(path, format!("{what}: {}", first_cause(status, &complaints)))),
    }
}

fn failure(path: &Path, cause: impl Display) -> Error {
    Error::File { path: path.into(), cause: cause.to_string() }
}
