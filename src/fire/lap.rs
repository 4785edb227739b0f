//! A loop in which keyframes or sound change the rates. What goes round must still come out whole at its end,
//! so the rates are added up over the lap beforehand.

use std::time::Duration;

use super::scale::Scale;
use crate::scene::Cue;
use crate::{Act, Scene};

const SAMPLES: u32 = 512;

#[derive(Clone, Debug)]
pub(super) struct Lap {
    /// In the flames' own seconds, in lives of the noise, and in puffs.
    pub burning: Course,
    pub lives: Course,
    pub puffs: Course,
}

/// How far something has come at each of a lap's samples.
#[derive(Clone, Debug)]
pub(super) struct Course {
    length: Duration,
    distances: Vec<f64>,
}

impl Lap {
    /// `None` if the scene drives no number.
    pub fn new(scene: &Scene, length: Duration) -> Option<Self> {
        scene.driven.first()?;
        let (mut scene, mut courses) = (scene.clone(), [(); 3].map(|()| Course { length, distances: vec![0.0] }));
        for sample in 0..SAMPLES {
            let time = length * (2 * sample + 1) / (2 * SAMPLES);
            scene.play(Cue { time, act: Act::Steady, lap: Some(length), heard: None }, drop);
            let (s, scale) = (scene.settings(), Scale::of(scene.settings()));
            let seconds = f64::from(s.time_scale) * length.as_secs_f64() / f64::from(SAMPLES);
            for (course, rate) in courses.iter_mut().zip([1.0, scale.life_rate(s), scale.puff_rate()]) {
                course.distances.push(course.total() + rate * seconds);
            }
        }
        let [burning, lives, puffs] = courses;
        Some(Self { burning, lives, puffs })
    }
}

impl Course {
    pub fn total(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// The laps that it has done by this time.
    pub fn laps_at(&self, time: Duration) -> f64 {
        let (time, length) = (time.as_nanos(), self.length.as_nanos());
        let place = (time % length) as f64 / length as f64 * f64::from(SAMPLES);
        let [before, after] = [0, 1].map(|next| self.distances[place as usize + next]);
        (time / length) as f64 + (before + (after - before) * place.fract()) / self.total().max(f64::EPSILON)
    }
}
