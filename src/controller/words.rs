//! Commands in words, as a line of text or an OSC message has them.

use std::time::Duration;

use super::command::{Action, Command, Gesture};
use crate::scene::{Track, normal_key};
use crate::{Catalogue, Error, Result};

/// The commands that take nothing.
const ACTIONS: [(&str, Command); 20] = [
    ("next-preset", Command::Cycle(Catalogue::Presets, 1)),
    ("previous-preset", Command::Cycle(Catalogue::Presets, -1)),
    ("next-flow", Command::Cycle(Catalogue::Flows, 1)),
    ("previous-flow", Command::Cycle(Catalogue::Flows, -1)),
    ("next-palette", Command::Cycle(Catalogue::Palettes, 1)),
    ("previous-palette", Command::Cycle(Catalogue::Palettes, -1)),
    ("undo", Command::Undo),
    ("redo", Command::Redo),
    ("pause", Command::TogglePause),
    ("play", Command::Play),
    ("step", Command::Step),
    ("replay", Command::Replay),
    ("restart", Command::Restart),
    ("panel", Command::Shell(Action::TogglePanel)),
    ("fullscreen", Command::Shell(Action::ToggleFullscreen)),
    ("screenshot", Command::Shell(Action::Screenshot)),
    ("save", Command::Shell(Action::Save)),
    ("export", Command::Shell(Action::Export)),
    ("reset-gpu", Command::Shell(Action::ResetGpu)),
    ("quit", Command::Shell(Action::Quit)),
];

/// The others, with what they take.
const FORMS: [(&str, &str); 9] = [
    ("set", "KEY VALUE"),
    ("fader", "KEY SHARE, with a share from 0 to 1"),
    ("animate", "KEY T:V,T:V"),
    ("react", "KEY BAND:LOW..HIGH"),
    ("reset", "KEY"),
    ("preset", "NAME"),
    ("open", "FILE"),
    ("pointer", "X Y"),
    ("blend", "SECONDS, with up to 60 of them"),
];

impl Command {
    /// The longest blend from one scene to the next.
    pub const LONGEST_BLEND: Duration = Duration::from_secs(60);

    /// Whether this word is a whole command, as `replay` is.
    pub fn is_action(word: &str) -> bool {
        ACTIONS.iter().any(|(name, _)| *name == normal_key(word))
    }
}

/// Reads a line such as `set text Hello there`. A value is the rest of the line, just as it stands.
impl std::str::FromStr for Command {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let (verb, rest) = first_word(line);
        let (verb, (key, value)) = (normal_key(verb), first_word(rest));
        let (key, number) =
            (normal_key(key), |text: &str| text.parse::<f32>().ok().filter(|number| number.is_finite()));
        let command = match verb.as_str() {
            _ if rest.is_empty() => ACTIONS.into_iter().find(|(name, _)| *name == verb).map(|(_, command)| command),
            "set" => Some(Self::Set(key, value.into())),
            "fader" => number(value).map(|share| Self::Fader(key, share)),
            "animate" => Some(Self::Animate(key.clone(), Track::read(&key, value)?.in_seconds(Track::USUAL_LENGTH))),
            "react" => {
                let refuse = |cause: String| Error::value(&format!("the reaction of {key}"), value, cause);
                Some(Self::React(key.clone(), value.parse().map_err(refuse)?))
            }
            "reset" => value.is_empty().then_some(Self::Reset(key)),
            "preset" => Some(Self::Preset(rest.into())),
            "open" => Some(Self::Open(rest.into())),
            "pointer" => number(&key).zip(number(value)).map(|(x, y)| Self::Gesture(Gesture::Point([x, y]))),
            "blend" => {
                let length = number(rest).and_then(|seconds| Duration::try_from_secs_f32(seconds).ok());
                length.filter(|&length| length <= Self::LONGEST_BLEND).map(Self::Blend)
            }
            _ => None,
        };
        command.ok_or_else(|| {
            let mut forms = FORMS.into_iter().chain(ACTIONS.map(|(name, _)| (name, "alone")));
            match forms.clone().find(|(name, _)| *name == verb) {
                Some((name, form)) => Error::value("a command", line.trim(), format!("write {name} {form}")),
                None => Error::unknown("command", &verb, forms.by_ref().map(|(name, _)| name)),
            }
        })
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
