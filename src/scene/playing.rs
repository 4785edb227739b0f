//! Plays a scene's keyframes and reactions.

use std::time::Duration;

use super::assembled::Scene;
use super::drive::Drive;
use super::keyframes::{Keyframe, Span, Track};
use super::preset::Preset;
use super::script::Act;
use super::settings::Dial;
use super::sound::{Reaction, Sound};

/// In the flames' own seconds.
#[cfg(feature = "export")]
const SHORTEST_SLOW_LOOP: f32 = 0.15;

/// A moment, and what it is a moment of.
#[derive(Clone, Copy)]
pub(crate) struct Cue {
    pub time: Duration,
    pub act: Act,
    /// The time after which keyframes repeat.
    pub lap: Option<Duration>,
    /// What the host hears, which takes the place of a soundtrack.
    pub heard: Option<Sound>,
}

impl Cue {
    pub fn within_lap(self) -> Duration {
        self.lap.map_or(self.time, |lap| Duration::from_nanos_u128(self.time.as_nanos() % lap.as_nanos()))
    }
}

impl Scene {
    /// The key and the time of the latest keyframe that is given in seconds.
    pub fn last_keyframe(&self) -> Option<(&str, Duration)> {
        let ends =
            self.driven.iter().filter_map(|one| Some((&*one.key, Duration::from_secs_f64(one.drive.track()?.end()?))));
        ends.max_by_key(|&(_, end)| end)
    }

    /// How long it plays before it ends, repeats or comes to rest.
    pub fn length(&self) -> Duration {
        let last = self.last_keyframe().map_or(0.0, |(_, time)| time.as_secs_f64());
        Duration::from_secs_f64(self.own_length().unwrap_or(Track::USUAL_LENGTH.max(last)))
    }

    /// Each number that has keyframes, with them.
    pub fn keyframes(&self) -> impl Iterator<Item = (&str, Vec<Keyframe>)> {
        let length = self.own_length().unwrap_or(Track::USUAL_LENGTH);
        self.driven.iter().filter_map(move |one| Some((&*one.key, one.drive.track()?.in_seconds(length))))
    }

    /// Each number that follows the sound, and how.
    pub fn reactions(&self) -> impl Iterator<Item = (&str, Reaction)> {
        self.driven
            .iter()
            .filter_map(|one| if let Drive::Sound(how) = one.drive { Some((&*one.key, how)) } else { None })
    }

    fn own_length(&self) -> Option<f64> {
        [self.settings.duration, self.settings.repeat].into_iter().find(|&seconds| seconds > 0.0).map(f64::from)
    }

    /// Takes the keyframes and reactions of an edit. Fails, and changes nothing, if they do not fit.
    pub(crate) fn animate(&mut self, edit: &Preset) -> crate::Result<()> {
        for new in edit.driven(&self.cast.parameters, edit.version())? {
            self.driven.retain(|old| old.dial != new.dial);
            self.driven.insert(self.driven.partition_point(|old| old.key < new.key), new);
        }
        Ok(())
    }

    /// Fails if a keyframe lies more than `slack` past the end of a loop, which would never reach it,
    /// or if the loop is too short for its slow motion.
    #[cfg(feature = "export")]
    pub(crate) fn check_lap(&self, length: Duration, slack: Duration) -> crate::Result<()> {
        let (scale, seconds) = (self.settings.time_scale, length.as_secs_f32());
        if scale < 1.0
            && scale * seconds < SHORTEST_SLOW_LOOP
            && !self.driven.iter().any(|one| one.dial == Dial::TimeScale)
        {
            return Err(crate::Error::Export(format!(
                "at time-scale {scale}, a loop of {seconds:.2} s holds under {SHORTEST_SLOW_LOOP} s of fire, too little to repeat; make it longer"
            )));
        }
        let Some((key, last)) = self.last_keyframe().filter(|&(_, last)| last > length + slack) else { return Ok(()) };
        Err(crate::Error::Export(format!("{key} has a keyframe at {last:.2?}, and the loop ends at {length:.2?}")))
    }

    /// Whether anything in it follows the host's time.
    #[cfg(feature = "export")]
    pub(crate) fn moves(&self) -> bool {
        !self.driven.is_empty() || self.clip().is_some() || self.soundtrack.is_some()
    }

    /// Gives each driven number its value at the cue, and tells `turned` of those that changed. Returns the
    /// sound; with none, a number that reacts keeps its own value.
    pub(crate) fn play(&mut self, cue @ Cue { act, lap, .. }: Cue, mut turned: impl FnMut(Dial)) -> Option<Sound> {
        let sound = cue.heard.or_else(|| Some(self.soundtrack()?.at(cue.within_lap())));
        let length = if let Act::Once(length) = act { Some(length) } else { lap };
        let span = Span {
            length: length.map_or(Track::USUAL_LENGTH, |length| length.as_secs_f64()),
            repeats: lap.is_some() && length == lap,
        };
        let seconds = cue.within_lap().as_secs_f64();
        for index in 0..self.driven.len() {
            let driven = &mut self.driven[index];
            let (dial, number) = match (&driven.drive, &sound) {
                (Drive::Keyframes(track), _) => (driven.dial, track.at(seconds, span)),
                (Drive::Sound(reaction), Some(sound)) => (driven.dial, reaction.to(sound)),
                (Drive::Sound(_), None) => continue,
            };
            // Every keyframe is in range, and so is all that lies between them.
            if driven.last.replace(number) != Some(number) && self.turn(dial, number).is_ok() {
                turned(dial);
            }
        }
        sound
    }
}
