//! When each frame is, and how a fire is brought to its first.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::Result;
use lieska::{Offscreen, PendingPicture, Rule, STEP};

/// A fire that still remembers its start after this long is taken never to forget it.
const MAX_SETTLING: Duration = Duration::from_secs(10);

/// So many frames in so many seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    pub frames: u16,
    pub seconds: u16,
}

impl Rate {
    pub fn whole(frames: u16) -> Self {
        Self { frames, seconds: 1 }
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

    pub fn per_second(self) -> f64 {
        f64::from(self.frames) / f64::from(self.seconds)
    }

    pub fn time_of(self, frame: u32) -> Duration {
        Duration::from_secs(u64::from(frame) * u64::from(self.seconds)) / u32::from(self.frames)
    }

    /// How long a frame lasts in a format that counts whole units. Rounding never adds up.
    pub fn units_in(self, frame: u32, unit: Duration) -> u32 {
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

#[derive(Clone, Copy)]
pub struct Timeline {
    pub rate: Rate,
    pub frames: u32,
    /// In steps.
    pub warmup: u32,
    pub warmup_is_given: bool,
    pub is_loop: bool,
}

/// A fire that moves on a frame at a time.
pub struct Player {
    screen: Offscreen,
    timeline: Timeline,
    /// The frame that comes next. In a loop it wraps, so each lap has the very same frame times.
    frame: u32,
    /// Whether the fire had to do without buoyancy and pinch to settle.
    pub was_calmed: bool,
}

impl Player {
    pub fn warmed_up(mut screen: Offscreen, timeline: Timeline) -> Result<Self> {
        screen.fire().set_loop(timeline.is_loop.then(|| timeline.rate.time_of(timeline.frames)));
        let mut player = Self { screen, timeline, frame: 0, was_calmed: false };
        let warmup = STEP * timeline.warmup;
        if timeline.is_loop && !timeline.warmup_is_given {
            // Where the flow goes in circles, heat that steers heat can remember its start for ever.
            let scene = player.screen.fire().program().scene().clone();
            if !player.settle(warmup, MAX_SETTLING)? && scene.settings().rule == Rule::Smooth {
                player.screen.fire().set_scene(scene.clone().without_feedback())?;
                player.was_calmed = player.settle(warmup, 3 * MAX_SETTLING)?;
                if !player.was_calmed {
                    player.screen.fire().set_scene(scene)?;
                    player.lit_ago(MAX_SETTLING)?;
                }
            }
            return Ok(player);
        }
        player.screen.advance(warmup)?;
        Ok(player)
    }

    pub fn next_picture(&mut self) -> Result<PendingPicture> {
        self.advance()?;
        Ok(self.screen.start_picture()?)
    }

    /// Lights the fire earlier and earlier, until that makes no difference at the loop's start.
    fn settle(&mut self, mut warmup: Duration, limit: Duration) -> Result<bool> {
        let mut before = self.lit_ago(warmup)?;
        loop {
            warmup = warmup.mul_f32(1.5);
            let is_settled = std::mem::replace(&mut before, self.lit_ago(warmup)?) == before;
            if is_settled || warmup >= limit {
                return Ok(is_settled);
            }
        }
    }

    fn lit_ago(&mut self, warmup: Duration) -> Result<Vec<u8>> {
        let Timeline { rate, frames, .. } = self.timeline;
        let count = (warmup.as_secs_f64() * rate.per_second()).ceil() as u32;
        self.frame = count.next_multiple_of(frames) - count;
        self.screen.fire().restart(rate.time_of(self.frame));
        (0..count).try_for_each(|_| self.advance())?;
        Ok(self.screen.picture()?)
    }

    fn advance(&mut self) -> Result<()> {
        let Timeline { rate, frames, .. } = self.timeline;
        self.screen.advance(rate.time_of(self.frame + 1) - rate.time_of(self.frame))?;
        self.frame = (self.frame + 1) % frames;
        Ok(())
    }
}

/// The largest difference of any channel.
pub fn difference(a: &[u8], b: &[u8]) -> u8 {
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).fold(0, u8::max)
}
