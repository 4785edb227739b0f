//! When each frame is.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// So many frames in so many seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    frames: u16,
    seconds: u16,
}

impl Rate {
    /// So many frames a second, and at least one.
    pub fn whole(frames: u16) -> Self {
        Self { frames: frames.max(1), seconds: 1 }
    }

    /// To two decimals, with the television rates such as 29.97 made exact.
    pub fn near(per_second: f64) -> Result<Self, String> {
        if !(1.0..=240.0).contains(&per_second) {
            return Err("a frame rate is from 1 to 240".into());
        }
        let television = [24_000, 30_000, 60_000].map(|frames| Self { frames, seconds: 1001 });
        let hundredths = (per_second * 100.0).round() as u16;
        Ok(match television.into_iter().find(|rate| (rate.per_second() - per_second).abs() < 0.005) {
            Some(rate) => rate,
            None if hundredths.is_multiple_of(100) => Self::whole(hundredths / 100),
            None => Self { frames: hundredths, seconds: 100 },
        })
    }

    /// The nearest to a clip's, whose times were rounded.
    pub fn of_clip(per_second: f64) -> Self {
        let per_second = per_second.clamp(1.0, 240.0);
        match Self::near(per_second) {
            Ok(rate) if rate.seconds == 1001 || (per_second / per_second.round() - 1.0).abs() > 0.004 => rate,
            _ => Self::whole(per_second.round() as u16),
        }
    }

    /// The frames, and the seconds that they take.
    pub fn as_fraction(self) -> (u16, u16) {
        (self.frames, self.seconds)
    }

    /// Frames a second.
    pub fn per_second(self) -> f64 {
        f64::from(self.frames) / f64::from(self.seconds)
    }

    /// When a frame starts.
    pub fn time_of(self, frame: u32) -> Duration {
        Duration::from_secs(u64::from(frame) * u64::from(self.seconds)) / u32::from(self.frames)
    }

    /// How long a frame lasts in a format that counts whole units. Rounding never adds up.
    pub(super) fn units_in(self, frame: u32, unit: Duration) -> u32 {
        let at = |frame: u32| self.time_of(frame).div_duration_f64(unit).round() as u32;
        at(frame + 1) - at(frame)
    }
}

impl FromStr for Rate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
        let number = |text: &str| text.trim().parse::<f64>().map_err(|_| "write a number or a fraction, as in 29.97");
        Self::near(number(frames)? / number(seconds)?)
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (self.per_second() * 1000.0).round() / 1000.0)
    }
}

/// When an export's frames are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeline {
    /// How fast they follow each other.
    pub rate: Rate,
    /// How many there are.
    pub frames: u32,
    /// Steps of 1/60 s before the first frame's own. `None` is until the fire is alight or, in a
    /// loop, has forgotten its start.
    pub warmup: Option<u32>,
    /// How the frames begin and end.
    pub play: Play,
}

/// How an export begins and ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Play {
    /// As the scene does by itself. A still of a fire that plays once shows it at its height.
    Freely,
    /// The last frame leads exactly into the first.
    Loop,
    /// The fire catches, burns and goes out. The first and the last frame are empty.
    Once,
    /// The fire catches, and leads exactly into the loop of so many frames.
    Intro(u32),
    /// It follows the loop of so many frames exactly, and goes out.
    Outro(u32),
}

impl Timeline {
    /// Over four hours at 60 frames a second.
    pub const MAX_FRAMES: u32 = 1_000_000;

    /// Whether a player should start it again at its end.
    pub fn repeats(&self) -> bool {
        matches!(self.play, Play::Freely | Play::Loop)
    }

    /// The frames of the loop that it is, or joins.
    pub(super) fn lap(&self) -> Option<u32> {
        match self.play {
            Play::Loop => Some(self.frames),
            Play::Intro(frames) | Play::Outro(frames) => Some(frames.max(1)),
            Play::Freely | Play::Once => None,
        }
    }

    /// The frames that it takes to fill this time.
    pub(super) fn frames_in(&self, time: Duration) -> u32 {
        (time.as_secs_f64() * self.rate.per_second()).ceil() as u32
    }

    /// When a frame is, counted on through any laps. Each lap has the very same frame times.
    pub(super) fn time_of(&self, position: u32) -> Duration {
        let lap = self.lap().unwrap_or(u32::MAX);
        self.rate.time_of(lap) * (position / lap) + self.rate.time_of(position % lap)
    }
}
