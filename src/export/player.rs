//! Brings a fire to its first frame, and then on a frame at a time.

use std::time::Duration;

use super::pixels::difference;
use super::timeline::{Play, Timeline};
use crate::{Act, Dial, Fire, MAX_ADVANCE, Offscreen, PendingPicture, Reel, Result, Rule, STEP, Settings};

/// A fire that still remembers its start after this long is taken never to forget it.
pub(super) const MAX_SETTLING: Duration = Duration::from_secs(10);
/// Sparks that overlap may be drawn in another order, and round another way.
pub(super) const ROUNDING: u8 = 1;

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
    reel: Reel,
    /// The frame that comes next, and the first one to be written, as [`Timeline::time_of`] counts them.
    position: u32,
    first: u32,
    /// Whether the fire has to do without buoyancy and pinch to settle.
    pub is_calmed: bool,
}

impl<Hook: FnMut(&mut Fire, Moment) -> Result<()>> Player<Hook> {
    /// It is left just before its first frame; for an intro, just before its loop's.
    pub async fn warmed_up(mut screen: Offscreen, timeline: Timeline, hook: Hook) -> Result<Self> {
        let fire = screen.fire();
        fire.set_loop(timeline.lap().map(|frames| timeline.rate.time_of(frames)));
        fire.set_act(timeline.lap().map(|_| Act::Steady));
        let (settings, size) = (fire.settings().clone(), fire.size());
        // A smooth step's length follows the frame's, so a loop has to warm up on its own frames.
        let has_even_steps = settings.rule == Rule::Classic && !fire.program().scene().moves();
        let warmup = STEP * timeline.warmup.unwrap_or(settings.steps_to_light(size));
        let mut player =
            Self { screen, timeline, hook, reel: Reel::default(), position: 0, first: 0, is_calmed: false };
        match (timeline.play, timeline.warmup) {
            (Play::Once, _) => player.screen.fire().set_act(Some(Act::Once(timeline.time_of(timeline.frames - 1)))),
            (Play::Freely, _) if settings.duration > 0.0 && timeline.frames == 1 => {
                let height = timeline.frames_in(Duration::from_secs_f32(settings.height_of_act()));
                (0..height).try_for_each(|_| player.advance(false))?;
            }
            (Play::Freely, _) => player.wait(warmup)?,
            (Play::Loop, Some(_)) if has_even_steps => player.wait(warmup)?,
            (_, Some(_)) => player.lit_ago(warmup).await.map(drop)?,
            (_, None) => player.forget_start(warmup, &settings).await?,
        }
        player.first = player.position;
        if let Play::Outro(_) = timeline.play {
            player.screen.fire().set_act(Some(Act::Outro(timeline.time_of(player.first))));
        }
        Ok(player)
    }

    pub fn next_picture(&mut self, is_written: bool) -> Result<PendingPicture> {
        self.advance(is_written)?;
        self.screen.start_picture()
    }

    pub async fn picture(&mut self) -> Result<Vec<u8>> {
        self.screen.start_picture()?.pixels().await
    }

    /// Puts the fire out, to catch so many frames before a lap starts.
    pub fn start_intro(&mut self, frames: u32) {
        self.restart(frames);
        self.first = self.position;
        self.screen.fire().set_act(Some(Act::Intro(self.timeline.time_of(self.first))));
    }

    pub fn advance(&mut self, is_written: bool) -> Result<()> {
        let frames = i64::from(self.timeline.frames);
        let frame = (i64::from(self.position) - i64::from(self.first)).rem_euclid(frames) as u32;
        (self.hook)(self.screen.fire(), Moment { frame, is_written })?;
        let (fire, in_lap) = (self.screen.fire(), self.position % self.timeline.lap().unwrap_or(u32::MAX));
        if let Some(frame) = self.reel.frame_at(fire.program().scene(), self.timeline.time_of(in_lap))? {
            fire.show(frame);
        }
        let time_of = |position: u32| self.timeline.time_of(position);
        match self.position.checked_sub(1) {
            Some(last) => self.screen.advance(time_of(self.position) - time_of(last))?,
            // The first frame shows time 0, and has steps of its own all the same.
            None => self.screen.warm_up(self.timeline.rate.time_of(1))?,
        }
        self.position += 1;
        Ok(())
    }

    /// The frames in which the flames get so much of their own time.
    pub fn frames_to_burn(&mut self, time: Duration) -> u32 {
        self.timeline.frames_in(self.screen.fire().time_to_burn(time))
    }

    /// Burns at time 0.
    fn wait(&mut self, mut warmup: Duration) -> Result<()> {
        while !warmup.is_zero() {
            (self.hook)(self.screen.fire(), Moment { frame: 0, is_written: false })?;
            self.screen.warm_up(warmup.min(MAX_ADVANCE))?;
            warmup = warmup.saturating_sub(MAX_ADVANCE);
        }
        Ok(())
    }

    async fn forget_start(&mut self, warmup: Duration, settings: &Settings) -> Result<()> {
        if !self.settle(warmup, MAX_SETTLING).await? && settings.rule == Rule::Smooth {
            // Where the flow goes in circles, heat that steers heat can remember its start for ever.
            let as_asked = self.screen.fire().program().clone();
            self.screen.fire().set(Dial::Buoyancy, 0.0).and(self.screen.fire().set(Dial::Pinch, 0.0))?;
            self.is_calmed = self.settle(warmup, 3 * MAX_SETTLING).await?;
            if !self.is_calmed {
                self.screen.fire().set_program(as_asked);
                self.lit_ago(MAX_SETTLING).await?;
            }
        }
        Ok(())
    }

    /// Lets the fire burn for longer and longer, until that makes no difference at the loop's start.
    async fn settle(&mut self, mut warmup: Duration, limit: Duration) -> Result<bool> {
        let mut before = self.lit_ago(warmup).await?;
        loop {
            let (more, lap) = (self.frames_to_burn(warmup / 2), self.timeline.lap().unwrap_or(1));
            let laps = more.next_multiple_of(lap);
            warmup += warmup / 2;
            // Burning on for whole laps is like having lit it so much earlier, and quicker if they are short.
            let now = if laps <= self.frames_to_burn(warmup) {
                self.burnt_for(laps).await
            } else {
                self.lit_ago(warmup).await
            };
            let earlier = std::mem::replace(&mut before, now?);
            let is_settled = difference(&earlier, &before) <= ROUNDING;
            if is_settled || warmup >= limit {
                return Ok(is_settled);
            }
        }
    }

    /// `warmup` is in the flames' own time.
    async fn lit_ago(&mut self, warmup: Duration) -> Result<Vec<u8>> {
        let count = self.frames_to_burn(warmup);
        self.restart(count);
        self.burnt_for(count).await
    }

    async fn burnt_for(&mut self, frames: u32) -> Result<Vec<u8>> {
        (0..frames).try_for_each(|_| self.advance(false))?;
        self.picture().await
    }

    /// Puts the fire out, so many frames before a lap starts.
    fn restart(&mut self, frames: u32) {
        self.position = (frames + 1).next_multiple_of(self.timeline.lap().unwrap_or(1)) - frames;
        self.screen.fire().restart(self.timeline.time_of(self.position - 1));
    }
}
