//! The options of `lieska render`.

use std::path::PathBuf;

use bytesize::ByteSize;
use clap::{Args, value_parser};
use lieska::export::{Grid, Rate, Timeline};

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Export")]
pub struct ExportOptions {
    /// A .png, .apng, .gif, .webp, .mp4, .webm or .mov file; name-%04d.png for a sequence; - for raw RGBA8
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The length in frames [default: 1 for a still, and otherwise 4 seconds' worth]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Timeline::MAX_FRAMES)))]
    pub frames: Option<u32>,
    /// The length in seconds
    #[arg(long, value_name = "S", conflicts_with = "frames")]
    pub seconds: Option<f64>,
    /// Frames a second, such as 24, 29.97 or 30000/1001 [default: 60; 50 for GIF]
    #[arg(long, value_name = "F")]
    pub fps: Option<Rate>,
    /// Steps of 1/60 s before the first frame's own [default: until the fire is alight]
    #[arg(long, value_name = "STEPS", value_parser = value_parser!(u32).range(..=i64::from(Timeline::MAX_FRAMES)))]
    pub warmup: Option<u32>,
    /// Write the heat itself, as 8-bit grey
    #[arg(long, conflicts_with_all = ["alpha", "premultiplied"])]
    pub heat: bool,
    /// Make the last frame lead exactly into the first
    #[arg(long = "loop")]
    pub looping: bool,
    /// Start empty, catch fire, burn, go out and end empty, all within the length
    #[arg(long, conflicts_with_all = ["looping", "warmup"])]
    pub once: bool,
    /// Write NAME-intro, NAME-loop and NAME-outro, which join exactly; the length is the loop's
    #[arg(long, conflicts_with_all = ["once", "warmup", "sheet"])]
    pub parts: bool,
    /// Leave the background transparent, with straight alpha
    #[arg(long)]
    pub alpha: bool,
    /// Leave the background transparent, with premultiplied alpha
    #[arg(long)]
    pub premultiplied: bool,
    /// Lay the frames out as a sprite sheet, with Aseprite-style JSON beside it
    #[arg(long, value_name = "COLSxROWS")]
    pub sheet: Option<Grid>,
    /// Repeat each sprite's edge this many pixels outwards, so that neighbours do not bleed in
    #[arg(long, value_name = "PIXELS", default_value_t = 0, requires = "sheet", value_parser = value_parser!(u32).range(..=64))]
    pub extrude: u32,
    /// Fit a GIF or a WebP under this, such as 128KB, by lowering its rate, its quality and at last its size
    #[arg(long, value_name = "BYTES", conflicts_with = "parts")]
    pub max_size: Option<ByteSize>,
}
