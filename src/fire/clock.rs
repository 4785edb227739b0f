//! Cuts elapsed time into steps. Time is whole nanoseconds, so it never loses precision.

use std::time::Duration;

use crate::Rule;

/// The length of a step: 60 make a second.
pub const STEP: Duration = Duration::from_nanos(16_666_667);
/// The most time that one call moves a fire on by. A longer stall is skipped, not caught up.
pub const MAX_ADVANCE: Duration = STEP.saturating_mul(15);

/// A fire that was not asked to loop still does, after this long, which keeps a flow's `t` small.
const LONG_PERIOD: Duration = Duration::from_secs(20 * 60);
/// Anything longer is a stall or a warm-up.
const LONGEST_FRAME: Duration = Duration::from_millis(101);
/// How much longer than [`STEP`] a smooth step may be before it is split, as a share of it.
const SMOOTH_SLACK: f64 = 0.34;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    pub now: Duration,
    pub loop_length: Option<Duration>,
    /// How long the last frame was; `None` if it was too long to be a frame.
    pub frame: Option<Duration>,
}

/// One step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tick {
    /// Its middle on the clock, and within the period.
    pub middle: Duration,
    pub time: Duration,
    pub length: Duration,
    /// Classic: how many steps came before it, within the loop if there is one.
    pub index: u64,
}

impl Clock {
    pub fn period(&self) -> Duration {
        self.loop_length.unwrap_or(LONG_PERIOD)
    }

    /// The smooth rule takes steps of any length, and so never judders; `haste` times as many as
    /// usual. The classic rule takes the
    /// whole steps that have come due.
    pub fn advance(&mut self, elapsed: Duration, rule: Rule, haste: f32) -> Vec<Tick> {
        let (start, elapsed) = (self.now, elapsed.min(MAX_ADVANCE));
        self.now += elapsed;
        if !elapsed.is_zero() {
            self.frame = (elapsed <= LONGEST_FRAME).then_some(elapsed);
        }
        match rule {
            Rule::Smooth if elapsed.is_zero() => Vec::new(),
            Rule::Smooth => {
                let count = (elapsed.div_duration_f64(STEP) * f64::from(haste) - SMOOTH_SLACK).ceil().max(1.0) as u32;
                let length = elapsed / count;
                (0..count).map(|i| self.tick((start + length * i + length / 2).as_nanos(), length, 0)).collect()
            }
            Rule::Classic => {
                // A loop holds a whole number of steps, even if they must be a little off 1/60 s.
                let span = self.loop_length.unwrap_or(STEP).as_nanos();
                let steps = ((span + STEP.as_nanos() / 2) / STEP.as_nanos()).max(1);
                // The quarter step keeps rounding in the caller's frame times from moving a step.
                let due = |time: Duration| (4 * time.as_nanos() * steps + span) / (4 * span);
                let index = |step: u128| if self.loop_length.is_some() { step % steps } else { step };
                let tick = |step: u128| self.tick((2 * step + 1) * span / (2 * steps), STEP, index(step) as u64);
                (due(start)..due(self.now)).map(tick).collect()
            }
        }
    }

    fn tick(&self, nanoseconds: u128, length: Duration, index: u64) -> Tick {
        let [middle, time] = [nanoseconds, nanoseconds % self.period().as_nanos()].map(Duration::from_nanos_u128);
        Tick { middle, time, length, index }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_seconds_are_the_same_at_any_refresh_rate() {
        for hertz in [24, 30, 60, 144, 240] {
            let run = |rule| {
                let mut clock = Clock::default();
                (0..10 * hertz)
                    .flat_map(|_| clock.advance(Duration::from_secs(1) / hertz, rule, 1.0))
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
            assert_eq!(Clock::default().advance(Duration::from_secs(10), rule, 1.0).len(), 15);
        }
    }
}
