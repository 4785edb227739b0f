//! How far the noise has lived and the cooling map has scrolled.
//!
//! With steady settings, each phase is the time in the period times a rate, so a loop repeats. They
//! are added up step by step all the same, so that a change of rate makes nothing jump.

use super::clock::{Clock, Tick};
use super::dance::Dance;
use super::lap::Course;
use super::scale::Scale;
use crate::Settings;

#[derive(Clone, Copy, Default)]
pub(super) struct Phases {
    /// `None` until the first step, which starts every phase from the time alone.
    pub tick: Option<Tick>,
    /// In lives of a generation.
    lived: f64,
    pub generations: [Life; 2],
    /// In puffs, and how many of them make a second.
    pub puffed: f64,
    pub puff_rate: f64,
    /// Classic: the tutorial's `k`, signed.
    pub scrolled: f64,
}

/// One generation of the cooling pattern and the eddies. Two overlap, half a life apart.
#[derive(Clone, Copy, Default)]
pub(super) struct Life {
    count: u64,
    /// Picks its place and its angle, and repeats with the loop.
    pub identity: u64,
    /// From 0 to 1.
    pub age: f64,
    /// In seconds.
    pub length: f64,
    /// How far a flow of length 1 has carried the eddies, and the map, since the middle of its life.
    pub travel: [f64; 2],
}

impl Phases {
    pub fn advance(&mut self, tick: Tick, clock: &Clock, settings: &Settings, dance: Dance, rows: u32) {
        let since = self.tick.replace(tick).map(|last| tick.middle.saturating_sub(last.middle).as_secs_f64());
        let (period, scale, lap) = (clock.period(settings).as_secs_f64(), Scale::of(settings), clock.lap.as_ref());
        // A phase, its rate, and the whole number of its cycles in a period.
        let cycled = |phase: f64, rate: f64, course: Option<&Course>| {
            let wanted = course.map_or(period * rate, Course::total).max(f64::EPSILON);
            let whole = wanted.round().max(1.0);
            let rate = rate * whole / wanted;
            let steady = since.map_or(tick.time.as_secs_f64() * rate, |since| phase + since * rate);
            (course.map_or(steady, |course| whole * course.laps_at(tick.played)), rate, whole)
        };
        (self.puffed, self.puff_rate, _) = cycled(self.puffed, scale.puff_rate(), lap.map(|lap| &lap.puffs));
        let (lived, life_rate, lives) = cycled(self.lived, scale.life_rate(settings), lap.map(|lap| &lap.lives));
        let lifetime = life_rate.recip();
        self.lived = lived;

        let (speed, scroll) =
            (f64::from(settings.speed * scale.speed * dance.speed * settings.surge), f64::from(settings.scroll));
        for (which, life) in (0..).zip(&mut self.generations) {
            let lived = self.lived + which as f64 / 2.0;
            let (count, age) = (lived as u64, lived.fract());
            let (identity, [eddies, map], seconds) = match since {
                Some(since) if count == life.count => (life.identity, life.travel, since),
                _ => (2 * (count % lives as u64) + which, [0.0; 2], (age - 0.5) * lifetime),
            };
            *life = Life {
                count,
                identity,
                age,
                length: lifetime,
                travel: [eddies + speed * seconds, map + speed * scroll * seconds],
            };
        }

        // It grows at each step, and starts again once it reaches the rows.
        self.scrolled = match (since, self.scrolled + scroll) {
            (Some(_), next) if tick.index > 0 => {
                if next.abs() < f64::from(rows) {
                    next
                } else {
                    0.0
                }
            }
            _ => scroll * (tick.index % (f64::from(rows) / scroll.abs()).ceil() as u64) as f64,
        };
    }
}
