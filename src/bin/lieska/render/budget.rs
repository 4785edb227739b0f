//! `--max-size`: what an export gives up to make a smaller file.

use bytesize::ByteSize;
use lieska::Size;
use lieska::export::{Export, Format, Rate};

/// No side is made shorter than this.
const LEAST_SIDE: u32 = 16;
/// The next try aims at this share of the limit, since the savings are only estimates.
const AIM: f64 = 0.95;
/// Bytes go with this power of a side, since a smaller picture has more detail in each pixel.
const SIDE_POWER: f64 = 1.7;
/// What goes first, and then next. The picture's size goes last.
const CUTS: [Cut; 5] =
    [Cut::Rate(25), Cut::Quality(Quality::Medium), Cut::Rate(20), Cut::Quality(Quality::Low), Cut::Rate(15)];

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Quality {
    Low,
    Medium,
    Full,
}

#[derive(Clone, Copy)]
enum Cut {
    Rate(u16),
    Quality(Quality),
}

#[derive(Clone, Copy)]
pub struct Budget {
    pub limit: ByteSize,
    /// Whether the user gave the rate or the number of frames.
    pub keeps_rate: bool,
    /// Where cells show, a smaller picture would be another fire.
    pub keeps_size: bool,
}

impl Quality {
    fn gif(self) -> Format {
        Format::Gif { colours: [32, 64, 256][self as usize] }
    }
}

impl Budget {
    /// What to try after an export that took these bytes. `None` if there is nothing left to give up.
    pub fn cut(self, mut export: Export, mut quality: Quality, bytes: u64) -> Option<(Export, Quality)> {
        let before = (export, quality);
        let mut excess = bytes as f64 / (AIM * self.limit.as_u64() as f64);
        for cut in CUTS {
            let timeline = &mut export.timeline;
            match cut {
                _ if excess <= 1.0 => {}
                Cut::Rate(rate) if !self.keeps_rate && f64::from(rate) < timeline.rate.per_second() => {
                    let frames = (timeline.rate.time_of(timeline.frames).as_secs_f64() * f64::from(rate)).round();
                    if frames >= 3.0 {
                        excess *= frames / f64::from(timeline.frames);
                        (timeline.rate, timeline.frames) = (Rate::whole(rate), frames as u32);
                    }
                }
                Cut::Quality(lower) if lower < quality => {
                    // What this saves depends on the picture, and has to be measured.
                    quality = lower;
                    break;
                }
                _ => {}
            }
        }
        if let Format::Gif { .. } = export.format {
            export.format = quality.gif();
        }
        // Only a file that has been measured without all the rest is worth shrinking.
        if (export, quality) == before && !self.keeps_size {
            let Size { width, height } = export.size;
            let scale =
                excess.powf(-1.0 / SIDE_POWER).max(f64::from(LEAST_SIDE) / f64::from(width.min(height))).min(1.0);
            let [width, height] = [width, height].map(|side| (f64::from(side) * scale + 1e-6) as u32);
            export.size = Size::new(width, height);
        }
        Some((export, quality)).filter(|&after| after != before)
    }
}
