//! What the panel is shown, and what it can ask for.

use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;
use lieska::controller::{Command, Controller};
use lieska::{Easing, Keyframe, Scene, Settings, Size, Sound, Value};

/// Keyframes nearer to each other than this, in seconds, are at the same time.
pub const SAME_TIME: f64 = 0.02;

pub struct View<'a> {
    pub controller: &'a Controller,
    /// The fire's own scene, with the values that keyframes give it now.
    pub burning: &'a Scene,
    /// The picture's: an export's, or a stage's.
    pub size: Size,
    pub time: Duration,
    pub sound: Option<Sound>,
    pub export: Option<&'a ProgressBar>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
    Command(Command),
    Pick(Purpose),
    /// Among the user's own presets.
    Save {
        name: String,
        may_replace: bool,
    },
    Restore(PathBuf),
    Discard(PathBuf),
    EditFlow,
    /// In whichever program the system opens it with.
    Open(PathBuf),
    CopyCommand,
}

/// What a file is picked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Setting(String),
    Backdrop,
    OpenPreset,
    SavePreset,
    ExportFolder,
}

impl From<Command> for Wish {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

pub fn set(key: &str, value: impl Into<Value>) -> Wish {
    Command::Set(key.into(), value.into()).into()
}

impl View<'_> {
    pub fn scene(&self) -> &Scene {
        self.controller.scene()
    }

    pub fn settings(&self) -> &Settings {
        self.scene().settings()
    }

    /// Where on the timeline the fire is, in seconds.
    pub fn playhead(&self) -> f64 {
        let (time, repeat) = (self.time.as_secs_f64(), f64::from(self.settings().repeat));
        let time = if repeat > 0.0 { time % repeat } else { time };
        time.min(self.scene().length().as_secs_f64())
    }

    pub fn keyframes(&self, key: &str) -> Option<Vec<Keyframe>> {
        self.scene().keyframes().find(|(keyed, _)| *keyed == key).map(|(_, keyframes)| keyframes)
    }

    /// Whether keyframes or the sound move this number.
    pub fn is_driven(&self, key: &str) -> bool {
        self.keyframes(key).is_some() || self.scene().reactions().any(|(reacting, _)| reacting == key)
    }

    /// Sets a number, or if it has keyframes, its keyframe at the playhead.
    pub fn change(&self, key: &str, value: Value, number: f32) -> Vec<Wish> {
        if self.keyframes(key).is_some() { self.key(key, number) } else { vec![set(key, value)] }
    }

    /// Gives a number this value at the playhead, and holds that there. The first keyframe of a fire
    /// that has outrun the timeline goes to its start.
    pub fn key(&self, key: &str, value: f32) -> Vec<Wish> {
        let has_outrun = self.time > self.scene().length() && self.scene().keyframes().next().is_none();
        let now =
            if has_outrun && self.settings().repeat == 0.0 { 0.0 } else { (self.playhead() * 100.0).round() / 100.0 };
        let mut keyframes = self.keyframes(key).unwrap_or_default();
        let here = keyframes.extract_if(.., |keyframe| (keyframe.time - now).abs() < SAME_TIME).last();
        let keyframe = Keyframe { value, ..here.unwrap_or(Keyframe { time: now, value, easing: Easing::Ease }) };
        keyframes.push(keyframe);
        vec![
            Command::Seek(Duration::from_secs_f64(keyframe.time)).into(),
            Command::Animate(key.into(), keyframes).into(),
        ]
    }

    /// The number keeps its value if that was its last keyframe.
    pub fn unkey(&self, key: &str, index: usize) -> Option<Wish> {
        let mut keyframes = self.keyframes(key).filter(|keyframes| index < keyframes.len())?;
        let last = keyframes.remove(index).value;
        Some(
            if keyframes.is_empty() {
                Command::Set(key.into(), last.to_string().into())
            } else {
                Command::Animate(key.into(), keyframes)
            }
            .into(),
        )
    }
}
