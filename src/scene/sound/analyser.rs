//! Turns samples into a [`Sound`], through a bank of band-pass filters.
//!
//! Filters answer in the treble at once and in the bass as soon as physics allows, where one Fourier
//! transform would make all wait for the bass. Times are in seconds, and amplitudes are RMS of full scale.

use std::array::from_fn;
use std::f32::consts::PI;

use super::moment::{BINS, Sound};

/// The sound is worked out anew this often in a second.
pub(super) const MOMENTS: u32 = 100;
/// In hertz: the first and the last filter, and where the bass and the mid end.
const RANGE: [f32; 2] = [40.0, 16_000.0];
const SPLITS: [f32; 2] = [320.0, 2800.0];
/// A filter's width over its pitch. Two in a row then meet their neighbours at half power.
const WIDTH: f32 = 0.3;
const ATTACK: f32 = 0.021;
const RELEASE: f32 = 0.048;
/// The gain follows the mean of this long, and gives way at once to anything so many times louder.
const GAIN_TIME: f32 = 4.2;
const HEADROOM: f32 = 2.5;
/// No gain makes more of a hiss than of a sound this loud, or of a band than of its share here of the whole.
const QUIETEST: f32 = 0.004;
const LEAST_SHARES: [f32; 4] = [1.0, 0.15, 0.25, 0.05];
/// The same for a bin, against the loudest.
const LEAST_BIN: f32 = 0.05;
/// In a beat, pitches count for less the further they are above this, or a bass line would hide the drum.
const KICK: f32 = 70.0;
/// A beat is bass this many times its mean of so long, some time after the last.
const BEAT_RISE: f32 = 1.5;
const BEAT_MEAN_TIME: f32 = 0.2;
const BEAT_GAP: f32 = 0.1;
const BEAT_FALL: f32 = 0.13;

/// Listens to mono samples. How they are cut into pieces makes no difference.
///
/// ```
/// let mut analyser = lieska::Analyser::new(48_000);
/// let hum: Vec<f32> = (0..48_000).map(|sample| 0.2 * (sample as f32 / 100.0).sin()).collect();
/// analyser.hear(&hum);
/// assert!(analyser.sound().band(lieska::Band::Bass) > 0.5);
/// ```
#[derive(Clone)]
pub struct Analyser {
    rate: u32,
    filters: [Filters; 2],
    /// The samples since the last moment, and the sums of their squares.
    count: u32,
    energy: [f32; BINS],
    /// In samples times [`MOMENTS`], so that any rate keeps time.
    phase: u32,
    bands: [Meter; 4],
    bins: [Meter; BINS],
    kick: Meter,
    recent_kick: f32,
    is_on_beat: bool,
    since_beat: f32,
    sound: Sound,
}

impl Analyser {
    /// For so many samples a second.
    pub fn new(rate: u32) -> Self {
        let rate = rate.clamp(MOMENTS, 1 << 24);
        Self {
            rate,
            filters: [Filters::new(rate as f32); 2],
            count: 0,
            energy: [0.0; BINS],
            phase: 0,
            bands: Default::default(),
            bins: Default::default(),
            kick: Meter::default(),
            recent_kick: 0.0,
            is_on_beat: false,
            since_beat: f32::INFINITY,
            sound: Sound::default(),
        }
    }

    /// Takes the next samples, from -1 to 1.
    pub fn hear(&mut self, samples: &[f32]) {
        self.hear_each(samples, drop);
    }

    /// What it has heard last.
    pub fn sound(&self) -> Sound {
        self.sound
    }

    pub(super) fn hear_each(&mut self, samples: &[f32], mut heard: impl FnMut(Sound)) {
        for &sample in samples {
            let mut signals = [if sample.is_finite() { sample.clamp(-4.0, 4.0) } else { 0.0 }; BINS];
            self.filters.iter_mut().for_each(|filters| filters.pass(&mut signals));
            self.energy.iter_mut().zip(signals).for_each(|(energy, signal)| *energy += signal * signal);
            (self.count, self.phase) = (self.count + 1, self.phase + MOMENTS);
            if self.phase >= self.rate {
                self.phase -= self.rate;
                self.sound = self.sum_up();
                heard(self.sound);
            }
        }
    }

    fn sum_up(&mut self) -> Sound {
        let count = std::mem::take(&mut self.count) as f32;
        let power = std::mem::take(&mut self.energy).map(|energy| energy / count);
        self.filters.iter_mut().for_each(Filters::come_to_rest);
        let [bass, mid] = SPLITS.map(|split| (0..BINS).take_while(|&bin| pitch(bin) < split).count());
        for (meter, bins) in self.bands.iter_mut().zip([0..BINS, 0..bass, bass..mid, mid..BINS]) {
            meter.follow(power[bins].iter().sum::<f32>().sqrt());
        }
        self.kick.follow((0..bass).map(|bin| power[bin] * (KICK / pitch(bin)).min(1.0).powi(3)).sum::<f32>().sqrt());
        self.bins.iter_mut().zip(power).for_each(|(meter, power)| meter.follow(power.sqrt()));

        let least = LEAST_SHARES.map(|share| QUIETEST.max(share * self.bands[0].mean));
        let [level, bass, mid, treble] = from_fn(|at| self.bands[at].against(self.bands[at].mean.max(least[at])));
        // Halfway between a gain for each bin, which would flatten the spectrum, and one for all, which would hide its ends.
        let loudest = self.bins.iter().map(|meter| meter.mean).fold(0.0, f32::max);
        let usual = |meter: &Meter| (0.7 * (meter.mean.max(LEAST_BIN * loudest) * loudest).sqrt()).max(0.5 * QUIETEST);
        let spectrum = self.bins.map(|meter| meter.against(usual(&meter)));
        Sound::new([level, bass, mid, treble, self.beat(QUIETEST.max(LEAST_BIN * loudest))], spectrum)
    }

    fn beat(&mut self, least: f32) -> f32 {
        let Meter { now, mean } = self.kick;
        let is_over = |rise: f32| now > (rise * self.recent_kick).max(mean).max(least);
        // The bass has to fall back before it can beat again.
        let was_on_beat = self.is_on_beat;
        self.is_on_beat = is_over(if was_on_beat { 1.0 } else { BEAT_RISE });
        let is_new = self.is_on_beat && !was_on_beat && self.since_beat >= BEAT_GAP;
        self.since_beat = if is_new { 0.0 } else { self.since_beat + 1.0 / MOMENTS as f32 };
        self.recent_kick = toward(self.recent_kick, now, BEAT_MEAN_TIME);
        (-self.since_beat / BEAT_FALL).exp()
    }
}

/// A state-variable filter for each bin, side by side so that the compiler runs several at once.
#[derive(Clone, Copy)]
struct Filters {
    tuning: [f32; BINS],
    scale: [f32; BINS],
    band: [f32; BINS],
    low: [f32; BINS],
}

impl Filters {
    fn new(rate: f32) -> Self {
        // One that lies beyond what this rate can carry passes nothing.
        let tuning = from_fn(|bin| if pitch(bin) < 0.48 * rate { (PI * pitch(bin) / rate).tan() } else { 0.0 });
        Self { tuning, scale: tuning.map(|g| (1.0 + g * (g + WIDTH)).recip()), band: [0.0; BINS], low: [0.0; BINS] }
    }

    fn pass(&mut self, signals: &mut [f32; BINS]) {
        for (bin, signal) in signals.iter_mut().enumerate() {
            let band = self.scale[bin] * (self.band[bin] + self.tuning[bin] * (*signal - self.low[bin]));
            self.band[bin] = 2.0 * band - self.band[bin];
            self.low[bin] += 2.0 * self.tuning[bin] * band;
            *signal = WIDTH * band;
        }
    }

    /// Processors are very slow with the tiny numbers that a dying ring ends in.
    fn come_to_rest(&mut self) {
        self.band.iter_mut().chain(&mut self.low).filter(|state| state.abs() < 1e-9).for_each(|state| *state = 0.0);
    }
}

#[derive(Clone, Copy, Default)]
struct Meter {
    now: f32,
    mean: f32,
}

impl Meter {
    fn follow(&mut self, amplitude: f32) {
        self.now = toward(self.now, amplitude, if amplitude > self.now { ATTACK } else { RELEASE });
        self.mean = toward(self.mean, self.now, GAIN_TIME).max(self.now / HEADROOM);
    }

    /// A half at the usual amplitude, and 1 at twice that.
    fn against(self, usual: f32) -> f32 {
        let share = (0.5 * self.now / usual).min(1.0);
        share * share * (3.0 - 2.0 * share)
    }
}

fn pitch(bin: usize) -> f32 {
    RANGE[0] * (RANGE[1] / RANGE[0]).powf(bin as f32 / (BINS - 1) as f32)
}

/// One moment's way from `value` to `goal`.
fn toward(value: f32, goal: f32, time: f32) -> f32 {
    goal + (value - goal) * (-1.0 / (MOMENTS as f32 * time)).exp()
}
