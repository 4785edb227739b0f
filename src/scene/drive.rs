//! What moves a number by itself: keyframes, or sound.

use std::fmt;

use super::keyframes::Track;
use super::settings::Dial;
use super::sound::Reaction;
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct Driven {
    pub key: String,
    pub dial: Dial,
    pub drive: Drive,
    /// The value that it was last given.
    pub last: Option<f32>,
}

#[derive(Clone, Debug)]
pub(crate) enum Drive {
    Keyframes(Track),
    Sound(Reaction),
}

/// The two ways of writing one, by the names of their options and of their tables in a preset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Driver {
    /// Keyframes.
    Animate,
    /// A band of the sound.
    React,
}

impl Driver {
    /// The one that this text of [`Preset::as_text`](crate::Preset::as_text) is for.
    pub fn of(text: &str) -> Self {
        if text.parse::<Reaction>().is_ok() { Self::React } else { Self::Animate }
    }

    pub(super) fn read(self, key: &str, text: &str) -> Result<Drive> {
        let refuse = |cause: String| Error::value(&format!("the reaction of {key}"), text, cause);
        match self {
            Self::Animate => Track::read(key, text).map(Drive::Keyframes),
            Self::React => text.parse().map(Drive::Sound).map_err(refuse),
        }
    }
}

impl Drive {
    pub fn track(&self) -> Option<&Track> {
        if let Self::Keyframes(track) = self { Some(track) } else { None }
    }

    /// The number never leaves the span of these.
    pub(super) fn values(&self) -> Vec<f32> {
        match self {
            Self::Keyframes(track) => track.values().collect(),
            Self::Sound(reaction) => reaction.ends.into(),
        }
    }
}

impl fmt::Display for Drive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keyframes(track) => track.fmt(f),
            Self::Sound(reaction) => reaction.fmt(f),
        }
    }
}
