//! Cuts elapsed time into steps. Time is whole nanoseconds, so it never loses precision.

use std::time::Duration;

use super::lap::Lap;
use super::scale::haste;
use crate::{Rule, Scene, Settings};

/// The length of a step: 60 make a second.
pub const STEP: Duration = Duration::from_nanos(16_666_667);
/// The most time that one call moves a fire on by. A longer stall is skipped, not caught up.
pub const MAX_ADVANCE: Duration = STEP.saturating_mul(15);

/// A fire that was not asked to loop still does, after this long, which keeps a flow's `t` small.
const LONG_PERIOD: Duration = Duration::from_secs(20 * 60);
pub(super) const SHORTEST_PERIOD: Duration = Duration::from_millis(1);
/// Anything longer is a stall or a warm-up.
const LONGEST_FRAME: Duration = Duration::from_millis(101);
/// How much longer than [`STEP`] a smooth step may be before it is split, as a share of it.
const SMOOTH_SLACK: f64 = 0.34;

/// It keeps two times: the host's, which keyframes follow, and the flames' own, which `time-scale` slows.
#[derive(Clone, Debug, Default)]
pub(super) struct Clock {
    pub played: Duration,
    burnt: Duration,
    /// In the host's time.
    pub loop_length: Option<Duration>,
    pub lap: Option<Lap>,
    /// How long the last frame was; `None` if it was too long to be a frame.
    pub frame: Option<Duration>,
}

/// One step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tick {
    /// Its middle in the flames' time, and within the period.
    pub middle: Duration,
    pub time: Duration,
    /// Its middle in the host's time.
    pub played: Duration,
    pub length: Duration,
    /// Classic: how many steps came before it, within the loop if there is one.
    pub index: u64,
}

impl Clock {
    /// After this much of the flames' own time, all that drives them repeats.
    pub fn period(&self, settings: &Settings) -> Duration {
        let steady = self.loop_length.map_or(LONG_PERIOD, |length| length.mul_f64(settings.time_scale.into()));
        self.lap.as_ref().map_or(steady, |lap| Duration::from_secs_f64(lap.burning.total())).max(SHORTEST_PERIOD)
    }

    /// A new lap has its own measure of the flames' time.
    pub fn set_lap(&mut self, scene: &Scene) {
        self.lap = self.loop_length.and_then(|length| Lap::new(scene, length));
        self.burnt = self.on_lap(scene.settings()).unwrap_or(self.burnt);
    }

    pub fn set(&mut self, time: Duration, settings: &Settings) {
        self.played = time;
        self.burnt = self.on_lap(settings).unwrap_or(time.mul_f64(settings.time_scale.into()));
    }

    /// The steps that `elapsed` brings. Unless it `plays`, the host's time stands still.
    pub fn advance(&mut self, elapsed: Duration, plays: bool, settings: &Settings) -> Vec<Tick> {
        let (played, burnt, elapsed) = (self.played, self.burnt, elapsed.min(MAX_ADVANCE));
        if elapsed.is_zero() {
            return Vec::new();
        }
        self.frame = (elapsed <= LONGEST_FRAME).then_some(elapsed);
        if plays {
            self.played += elapsed;
            self.burnt = self.on_lap(settings).unwrap_or(burnt + elapsed.mul_f64(settings.time_scale.into()));
        } else {
            self.burnt += elapsed;
        }
        let mut ticks = self.steps_since(burnt, settings);
        let share = (self.played - played) / ticks.len().max(1) as u32;
        (0..).zip(&mut ticks).for_each(|(index, tick)| tick.played = played + share * index + share / 2);
        ticks
    }

    fn on_lap(&self, settings: &Settings) -> Option<Duration> {
        self.lap.as_ref().map(|lap| self.period(settings).mul_f64(lap.burning.laps_at(self.played)))
    }

    /// The smooth rule takes steps of any length, and so never judders. The classic rule takes the
    /// whole steps that have come due.
    fn steps_since(&self, start: Duration, settings: &Settings) -> Vec<Tick> {
        let (period, haste) = (self.period(settings).as_nanos(), haste(settings));
        let elapsed = self.burnt.saturating_sub(start);
        let tick = |nanoseconds: u128, length: Duration, index: u64| {
            let [middle, time] = [nanoseconds, nanoseconds % period].map(Duration::from_nanos_u128);
            Tick { middle, time, played: self.played, length, index }
        };
        match settings.rule {
            Rule::Smooth if elapsed.is_zero() => Vec::new(),
            Rule::Smooth => {
                let count = (elapsed.div_duration_f64(STEP) * f64::from(haste) - SMOOTH_SLACK).ceil().max(1.0) as u32;
                let length = elapsed / count;
                (0..count).map(|i| tick((start + length * i + length / 2).as_nanos(), length, 0)).collect()
            }
            Rule::Classic => {
                // A loop holds a whole number of steps, even if they must be a little off 1/60 s.
                let span = if self.loop_length.is_some() { period } else { STEP.as_nanos() };
                let steps = ((span + STEP.as_nanos() / 2) / STEP.as_nanos()).max(1);
                // The quarter step keeps rounding in the caller's frame times from moving a step.
                let due = |time: Duration| (4 * time.as_nanos() * steps + span) / (4 * span);
                let index = |step: u128| if self.loop_length.is_some() { step % steps } else { step };
                let tick = |step: u128| tick((2 * step + 1) * span / (2 * steps), STEP, index(step) as u64);
                (due(start)..due(self.burnt)).map(tick).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn under(rule: Rule) -> Settings {
        Settings { rule, ..Settings::default() }
    }

    #[test]
    fn ten_seconds_are_the_same_at_any_refresh_rate() {
        for hertz in [24, 30, 60, 144, 240] {
            let run = |rule| {
                let mut clock = Clock::default();
                (0..10 * hertz)
                    .flat_map(|_| clock.advance(Duration::from_secs(1) / hertz, true, &under(rule)))
                    .collect::<Vec<_>>()
            };
            assert_eq!(run(Rule::Classic).len(), 600);
            let smooth = run(Rule::Smooth);
            assert!((smooth.iter().map(|tick| tick.length.as_secs_f64()).sum::<f64>() - 10.0).abs() < 1e-4);
            assert!(smooth.iter().all(|tick| tick.length == smooth[0].length), "judder at {hertz} Hz");
        }
    }

    #[test]
    fn a_stall_brings_no_burst() {
        for rule in [Rule::Classic, Rule::Smooth] {
            assert_eq!(Clock::default().advance(Duration::from_secs(10), true, &under(rule)).len(), 15);
        }
    }
}
