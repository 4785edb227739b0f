//! Brings a fire to its first frame, and then on a frame at a time.

use std::time::Duration;

use super::pixels::difference;
use super::timeline::Timeline;
use crate::{Dial, Fire, MAX_ADVANCE, Offscreen, PendingPicture, Result, Rule, STEP};

/// A fire that still remembers its start after this long is taken never to forget it.
const MAX_SETTLING: Duration = Duration::from_secs(10);

/// The frame that a fire is about to move on to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// From 0. A loop goes round its frames while it warms up, and anything else waits at the first.
    pub frame: u32,
    /// False while the fire warms up, and when a loop's end is checked.
    pub is_written: bool,
}

pub(super) struct Player<Hook> {
    screen: Offscreen,
    timeline: Timeline,
    hook: Hook,
    /// The frame that comes next. In a loop it wraps, so each lap has the very same frame times.
    frame: u32,
    /// Whether the fire has to do without buoyancy and pinch to settle.
    pub is_calmed: bool,
}

impl<Hook: FnMut(&mut Fire, Moment) -> Result<()>> Player<Hook> {
    pub async fn warmed_up(mut screen: Offscreen, timeline: Timeline, hook: Hook) -> Result<Self> {
        let fire = screen.fire();
        fire.set_loop(timeline.is_loop.then(|| timeline.rate.time_of(timeline.frames)));
        let (settings, size) = (fire.settings().clone(), fire.size());
        let mut warmup = STEP * timeline.warmup.unwrap_or(settings.steps_to_light(size));
        let mut player = Self { screen, timeline, hook, frame: 0, is_calmed: false };
        if !timeline.is_loop || timeline.warmup.is_some() {
            while !warmup.is_zero() {
                (player.hook)(player.screen.fire(), Moment { frame: 0, is_written: false })?;
                player.screen.advance(warmup.min(MAX_ADVANCE))?;
                warmup = warmup.saturating_sub(MAX_ADVANCE);
            }
        } else if !player.settle(warmup, MAX_SETTLING).await? && settings.rule == Rule::Smooth {
            // Where the flow goes in circles, heat that steers heat can remember its start for ever.
            player.set_feedback(0.0, 0.0)?;
            player.is_calmed = player.settle(warmup, 3 * MAX_SETTLING).await?;
            if !player.is_calmed {
                player.set_feedback(settings.buoyancy, settings.pinch)?;
                player.lit_ago(MAX_SETTLING).await?;
            }
        }
        Ok(player)
    }

    pub fn next_picture(&mut self, is_written: bool) -> Result<PendingPicture> {
        self.advance(is_written)?;
        self.screen.start_picture()
    }

    fn set_feedback(&mut self, buoyancy: f32, pinch: f32) -> Result<()> {
        self.screen.fire().set(Dial::Buoyancy, buoyancy).and(self.screen.fire().set(Dial::Pinch, pinch))
    }

    /// Lights the fire earlier and earlier, until that makes no difference at the loop's start.
    async fn settle(&mut self, mut warmup: Duration, limit: Duration) -> Result<bool> {
        let mut before = self.lit_ago(warmup).await?;
        loop {
            warmup = warmup.mul_f32(1.5);
            let earlier = std::mem::replace(&mut before, self.lit_ago(warmup).await?);
            // Sparks that overlap may be drawn in another order, and round another way.
            let is_settled = difference(&earlier, &before) <= 1;
            if is_settled || warmup >= limit {
                return Ok(is_settled);
            }
        }
    }

    async fn lit_ago(&mut self, warmup: Duration) -> Result<Vec<u8>> {
        let Timeline { rate, frames, .. } = self.timeline;
        let count = (warmup.as_secs_f64() * rate.per_second()).ceil() as u32;
        self.frame = count.next_multiple_of(frames) - count;
        self.screen.fire().restart(rate.time_of(self.frame));
        (0..count).try_for_each(|_| self.advance(false))?;
        self.screen.start_picture()?.pixels().await
    }

    fn advance(&mut self, is_written: bool) -> Result<()> {
        let Timeline { rate, frames, .. } = self.timeline;
        (self.hook)(self.screen.fire(), Moment { frame: self.frame, is_written })?;
        self.screen.advance(rate.time_of(self.frame + 1) - rate.time_of(self.frame))?;
        self.frame = (self.frame + 1) % frames;
        Ok(())
    }
}
