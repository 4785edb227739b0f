//! What an export is to be.

use std::fmt;
use std::str::FromStr;

use super::timeline::{Play, Timeline};
use crate::{Error, Result, Size};

/// Browsers show a frame of 10 ms or less for 100 ms. A GIF counts in 10 ms, and an APNG in 1 ms.
const MAX_GIF_RATE: f64 = 50.0;
const MAX_APNG_RATE: f64 = 90.0;

/// A picture or an animation to be made. [`write`](Self::write) makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Export {
    /// How the frames are stored.
    pub format: Format,
    /// The size of a frame.
    pub size: Size,
    /// What a pixel holds.
    pub channels: Channels,
    /// When the frames are.
    pub timeline: Timeline,
}

/// How frames are stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// RGBA8, or a byte of heat for each pixel, top row first. The writer is flushed after each frame.
    Raw,
    /// A whole PNG for each frame. The writer is flushed after each.
    Png,
    /// An animated PNG.
    Apng,
    /// An animated GIF.
    Gif {
        /// How many it may have, from 16 to 256. A stepped palette keeps all of its own, and flames
        /// alone with alpha need no more than 104.
        colours: u16,
    },
    /// One PNG with the frames in a grid. [`Export::sheet_json`] describes it.
    Sheet {
        /// Its columns and rows.
        grid: Grid,
        /// The pixels by which each frame's edge is repeated outwards.
        extrude: u32,
    },
}

/// What a pixel holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Channels {
    /// The heat itself, as grey.
    Heat,
    /// Colour.
    Opaque,
    /// Colour and straight alpha.
    Straight,
    /// Colour and premultiplied alpha.
    Premultiplied,
}

/// The cells of a sprite sheet. It reads from `COLSxROWS`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub(super) columns: u32,
    pub(super) rows: u32,
}

impl Export {
    /// Fails if the parts do not go together, or pass a limit.
    pub fn check(&self) -> Result<()> {
        let Timeline { rate, frames, .. } = self.timeline;
        let (most_frames, most_pixels) = (Timeline::MAX_FRAMES, Size::MAX_SIDE);
        self.size.to_string().parse::<Size>()?;
        Err(Error::Export(match self.format {
            _ if !(1..=most_frames).contains(&frames) => {
                format!("an export has 1 to {most_frames} frames, not {frames}")
            }
            _ if self.timeline.play == Play::Once && frames < 3 => {
                format!("a fire that plays once needs 3 frames or more, not {frames}")
            }
            Format::Gif { colours } if !(16..=256).contains(&colours) => {
                format!("a GIF has 16 to 256 colours, not {colours}")
            }
            Format::Gif { .. } if rate.per_second() > MAX_GIF_RATE => {
                format!("a GIF cannot play at {rate} fps; the most is {MAX_GIF_RATE}, and 25 and 20 are exact too")
            }
            Format::Apng if rate.per_second() > MAX_APNG_RATE => format!(
                "browsers cannot play an animated PNG at {rate} fps; the most is {MAX_APNG_RATE}, so write a video or a sequence"
            ),
            Format::Sheet { grid, .. } if frames > grid.cells() => {
                format!("{frames} frames do not fit in a sheet of {} cells", grid.cells())
            }
            Format::Sheet { grid, extrude } => match grid.sheet_size(self.size, extrude) {
                size if size.width.max(size.height) <= most_pixels => return Ok(()),
                size => {
                    format!("the sheet would be {size}, and the limit is {most_pixels} a side; give a smaller size")
                }
            },
            _ => return Ok(()),
        }))
    }
}

impl Format {
    /// A GIF with all the colours that it can have.
    pub const GIF: Self = Self::Gif { colours: 256 };

    /// The most frames a second that it can play.
    pub fn fastest(self) -> f64 {
        match self {
            Self::Gif { .. } => MAX_GIF_RATE,
            Self::Apng => MAX_APNG_RATE,
            _ => f64::INFINITY,
        }
    }
}

impl Channels {
    /// Whether the background is clear.
    pub fn has_alpha(self) -> bool {
        matches!(self, Self::Straight | Self::Premultiplied)
    }
}

impl Grid {
    /// Columns times rows.
    pub fn cells(self) -> u32 {
        self.columns * self.rows
    }

    pub(super) fn sheet_size(self, sprite: Size, extrude: u32) -> Size {
        let side = |cells: u32, pixels: u32| extrude.saturating_mul(2).saturating_add(pixels).saturating_mul(cells);
        Size::new(side(self.columns, sprite.width), side(self.rows, sprite.height))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

impl FromStr for Grid {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let count = |text: &str| text.trim().parse().ok().filter(|count| (1..=1000).contains(count));
        let counts = text.split_once(['x', 'X', '×']).and_then(|(columns, rows)| count(columns).zip(count(rows)));
        counts.map(|(columns, rows)| Self { columns, rows }).ok_or("write COLSxROWS, each from 1 to 1000, as in 8x4")
    }
}
