//! Keyframes: `0:1, 2.5:0.4:ease, 100%:1`.

use std::fmt;

use strum::VariantNames;

use crate::error::shorten;
use crate::{Error, Result};

const MAX_KEYFRAMES: usize = 10_000;
/// A day, in seconds.
const LATEST: f64 = 86_400.0;
/// A frame's time is rounded to nanoseconds, and must not fall short of a keyframe that it is on.
const SLACK: f64 = 1e-6;

/// At least one keyframe. Their times rise, and are all seconds or all percentages.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    keyframes: Vec<Keyframe>,
    is_in_percent: bool,
}

/// A number's value at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keyframe {
    /// In seconds.
    pub time: f64,
    /// The number.
    pub value: f32,
    /// Of the way here from the keyframe before.
    pub easing: Easing,
}

/// How a number moves from one keyframe to the next.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Easing {
    /// At an even pace.
    Linear,
    /// Slowly at both ends.
    #[strum(to_string = "ease", serialize = "ease-in-out")]
    Ease,
    /// Slowly at first.
    EaseIn,
    /// Slowly at last.
    EaseOut,
    /// Not at all, until it jumps.
    Hold,
}

/// What a track's times are measured against, in seconds.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// 100%.
    pub length: f64,
    pub repeats: bool,
}

impl Track {
    /// What 100% is, in seconds, where nothing else gives a length.
    pub(crate) const USUAL_LENGTH: f64 = 4.0;

    /// It is checked when it is read back.
    pub(crate) fn of(mut keyframes: Vec<Keyframe>) -> Self {
        keyframes.sort_by(|a, b| a.time.total_cmp(&b.time));
        Self { keyframes, is_in_percent: false }
    }

    pub(crate) fn in_seconds(&self, length: f64) -> Vec<Keyframe> {
        let unit = if self.is_in_percent { length / 100.0 } else { 1.0 };
        self.keyframes.iter().map(|&keyframe| Keyframe { time: keyframe.time * unit, ..keyframe }).collect()
    }

    pub(crate) fn read(key: &str, text: &str) -> Result<Self> {
        let refuse = |cause: String| Error::value(&format!("the keyframes of {key}"), text, cause);
        let written: Vec<&str> = text.split([',', '\n']).map(str::trim).filter(|one| !one.is_empty()).collect();
        if !(1..=MAX_KEYFRAMES).contains(&written.len()) {
            return Err(refuse(format!("write from 1 to {MAX_KEYFRAMES} of SECONDS:VALUE, as in 0:1,2:0.5")));
        }
        let mut track = Self { keyframes: Vec::new(), is_in_percent: text.contains('%') };
        for one in written {
            track.push(one).map_err(|cause| refuse(format!("in `{}`, {cause}", shorten(one))))?;
        }
        Ok(track)
    }

    fn push(&mut self, written: &str) -> Result<(), String> {
        let (time, value, easing) = match written.split(':').map(str::trim).collect::<Vec<_>>()[..] {
            [time, value] => (time, value, "linear"),
            [time, value, easing] => (time, value, easing),
            _ => return Err("write SECONDS:VALUE or SECONDS:VALUE:EASING".into()),
        };
        let number = time.trim_end_matches(['%', 's', ' ']).parse().ok().filter(|time| (0.0..=LATEST).contains(time));
        let keyframe = Keyframe {
            time: number.ok_or(format!("the time is no number from 0 to {LATEST}"))?,
            value: value.parse().ok().filter(|value: &f32| value.is_finite()).ok_or("the value is no number")?,
            easing: easing.parse().map_err(|_| format!("the easing is none of {}", Easing::VARIANTS.join(", ")))?,
        };
        if self.is_in_percent && !time.ends_with('%') && keyframe.time > 0.0 {
            return Err("the time is in seconds, and others are percentages".into());
        }
        if self.keyframes.last().is_some_and(|last| last.time >= keyframe.time) {
            return Err("the time is no later than the one before it".into());
        }
        self.keyframes.push(keyframe);
        Ok(())
    }

    pub(super) fn values(&self) -> impl Iterator<Item = f32> {
        self.keyframes.iter().map(|keyframe| keyframe.value)
    }

    /// The last keyframe's time, unless it is a percentage.
    pub(super) fn end(&self) -> Option<f64> {
        self.keyframes.last().filter(|_| !self.is_in_percent).map(|last| last.time)
    }

    /// A track that repeats goes from its last keyframe on to its first. Any other stays at its ends.
    pub(super) fn at(&self, seconds: f64, span: Span) -> f32 {
        let unit = if self.is_in_percent { span.length / 100.0 } else { 1.0 };
        let (count, lap) = (self.keyframes.len(), if span.repeats { span.length } else { 0.0 });
        let passed = self.keyframes.partition_point(|keyframe| keyframe.time * unit <= seconds + SLACK);
        let (from, to) = (self.keyframes[(passed + count - 1) % count], self.keyframes[passed % count]);
        let (start, end) = match passed {
            0 if !span.repeats => return to.value,
            0 => (from.time * unit - lap, to.time * unit),
            _ if passed < count => (from.time * unit, to.time * unit),
            _ if !span.repeats => return from.value,
            _ => (from.time * unit, to.time * unit + lap),
        };
        let share = to.easing.apply(((seconds - start) / (end - start).max(SLACK)).clamp(0.0, 1.0));
        (f64::from(from.value) * (1.0 - share) + f64::from(to.value) * share) as f32
    }
}

impl fmt::Display for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = if self.is_in_percent { "%" } else { "" };
        let written = |&Keyframe { time, value, easing }: &Keyframe| match easing {
            Easing::Linear => format!("{time}{unit}:{value}"),
            _ => format!("{time}{unit}:{value}:{easing}"),
        };
        f.write_str(&self.keyframes.iter().map(written).collect::<Vec<_>>().join(", "))
    }
}

impl Easing {
    pub(crate) fn apply(self, share: f64) -> f64 {
        match self {
            Self::Linear => share,
            Self::Ease => share * share * (3.0 - 2.0 * share),
            Self::EaseIn => share * share,
            Self::EaseOut => share * (2.0 - share),
            Self::Hold => 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn at(text: &str, seconds: f64, repeats: bool) -> f32 {
        Track::read("a", text).unwrap().at(seconds, Span { length: 4.0, repeats })
    }

    #[test]
    fn a_track_eases_between_its_keyframes_and_holds_or_comes_round_beyond_them() {
        let halfway =
            ["", ":ease", ":ease-in", ":EASE-OUT", ":hold"].map(|how| at(&format!("1:0,3:8{how}"), 1.5, false));
        assert_eq!(halfway, [2.0, 1.25, 0.5, 3.5, 0.0]);
        assert_eq!([0.0, 3.0, 9.0].map(|seconds| at("1:0, 3:8:hold", seconds, false)), [0.0, 8.0, 8.0]);
        assert_eq!([3.5, 0.0, 0.5].map(|seconds| at("1:0, 3:8", seconds, true)), [6.0, 4.0, 2.0]);
        assert_eq!(at("0:0, 50%:8", 1.0, false), 4.0);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(2004), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_track_stays_within_its_values_and_survives_saving(
            text in "([0-9]%?:-?[0-9]\\.[0-9](:ease|:hold|:x)?, ?){0,3}|\\PC{0,9}", seconds in 0.0..12.0, repeats: bool,
        ) {
            match Track::read("key", &text) {
                Ok(track) => {
                    let value = at(&text, seconds, repeats);
                    prop_assert!(track.values().any(|low| low <= value) && track.values().any(|high| high >= value));
                    prop_assert_eq!(Track::read("key", &track.to_string()), Ok(track));
                }
                Err(error) => prop_assert!(error.to_string().contains("key")),
            }
        }
    }
}
