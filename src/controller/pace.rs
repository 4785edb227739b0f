//! Frame timing: how far to move the fire, how fast it is going, and whether the GPU keeps up.

use std::collections::VecDeque;
use std::time::Duration;

use crate::{MAX_ADVANCE, STEP};

/// A GPU that needs longer than this for a frame is too slow for the grid.
const SLOW_FRAME: Duration = Duration::from_millis(36);
/// One that needs less can try a finer grid. In a browser, a frame seems to take until the next refresh.
const QUICK_FRAME: Duration = Duration::from_millis(18);
/// A grid is judged after this many frames and this long, so that one hiccup does not count.
const TRIAL: (usize, Duration) = (3, Duration::from_millis(600));

/// How fast frames are coming, and how long they take.
#[derive(Clone, Default)]
pub struct Pace {
    last_frame: Option<Duration>,
    /// In seconds: the usual time between frames, and the time that the fire is behind the clock.
    usual: f64,
    owed: f64,
    intervals: VecDeque<Duration>,
    work: VecDeque<Duration>,
    /// The frames for which the GPU has been quick, and how many it takes to try a finer grid.
    quick_for: usize,
    patience: usize,
}

impl Pace {
    /// The frames that the figures cover.
    pub const HISTORY: usize = 64;

    /// How long the GPU took for each frame, newest first.
    pub fn recent_work(&self) -> impl Iterator<Item = Duration> {
        self.work.iter().rev().copied()
    }

    /// The time to move the fire on by. Frames reach the screen evenly even when their drawing
    /// starts unevenly, so the jitter is spread over the next few.
    pub(super) fn next_frame(&mut self, now: Duration) -> Duration {
        let Some(interval) = self.last_frame.replace(now).map(|last| now.saturating_sub(last)) else { return STEP };
        remember(&mut self.intervals, interval);
        let seconds = interval.min(MAX_ADVANCE).as_secs_f64();
        self.usual += (seconds - self.usual) * if self.intervals.len() == 1 { 1.0 } else { 0.2 };
        self.owed += seconds;
        let elapsed = (self.usual + 0.2 * (self.owed - self.usual)).clamp(0.5 * seconds, MAX_ADVANCE.as_secs_f64());
        self.owed -= elapsed;
        Duration::from_secs_f64(elapsed)
    }

    /// Keeps the time until the next frame from counting.
    pub(super) fn rest(&mut self) {
        self.last_frame = None;
    }

    pub(super) fn record_work(&mut self, work: Duration) {
        remember(&mut self.work, work);
        self.quick_for = if self.median_work() < QUICK_FRAME { self.quick_for + 1 } else { 0 };
    }

    /// Forgets the times of another grid.
    pub(super) fn start_trial(&mut self) {
        (self.work, self.quick_for) = Default::default();
    }

    /// Each grid that proves too fine doubles the wait, so that the picture does not keep changing.
    pub(super) fn lose_trust(&mut self) {
        self.patience = self.patience.saturating_mul(2).max(2 * Self::HISTORY);
    }

    pub(super) fn has_time_to_spare(&self) -> bool {
        self.quick_for > self.patience
    }

    /// Over the last second or so.
    pub fn frames_per_second(&self) -> f64 {
        let (mut frames, mut seconds) = (0.0, 0.0);
        for interval in self.intervals.iter().rev() {
            if seconds < 1.0 {
                (frames, seconds) = (frames + 1.0, seconds + interval.as_secs_f64());
            }
        }
        frames / f64::max(seconds, 1e-9)
    }

    /// How long the GPU usually takes for a frame.
    pub fn median_work(&self) -> Duration {
        let mut work = Vec::from(self.work.clone());
        work.sort();
        work.get(work.len() / 2).copied().unwrap_or_default()
    }

    /// How many times wider a cell should be. 1 if the GPU keeps up, or it is too soon to tell.
    pub(super) fn coarsening(&self) -> u32 {
        let is_judged = self.work.len() >= TRIAL.0 && self.work.iter().sum::<Duration>() >= TRIAL.1;
        if is_judged { self.median_work().div_duration_f32(SLOW_FRAME).sqrt().ceil() as u32 } else { 1 }
    }
}

fn remember(history: &mut VecDeque<Duration>, time: Duration) {
    history.push_back(time);
    history.drain(..history.len().saturating_sub(Pace::HISTORY));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_gpu_that_stays_slow_gets_a_coarser_grid() {
        let after = |milliseconds: &[u64]| {
            let mut pace = Pace::default();
            milliseconds.iter().for_each(|&work| pace.record_work(Duration::from_millis(work)));
            pace.coarsening()
        };
        assert_eq!([after(&[900]), after(&[900, 5, 5]), after(&[50; 20]), after(&[900; 3])], [1, 1, 2, 5]);
    }

    #[test]
    fn jittery_frames_keep_true_time_and_move_evenly() {
        for hertz in [30, 60, 144, 240] {
            let (mut pace, start, period) = (Pace::default(), Duration::ZERO, Duration::from_secs(1) / hertz);
            let jittered = |frame: u32| start + period * frame + period / 4 * (frame % 2);
            let moves: Vec<_> = (0..=10 * hertz).map(|frame| pace.next_frame(jittered(frame))).collect();
            assert!((moves.iter().sum::<Duration>().as_secs_f64() - 10.0).abs() < 0.04);
            assert!(moves[30..].iter().all(|elapsed| elapsed.abs_diff(period) < period / 12));
            assert!((pace.frames_per_second() / f64::from(hertz) - 1.0).abs() < 0.02);
        }
    }
}
