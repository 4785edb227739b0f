//! What can be asked of a controller, and what it answers.

use std::path::PathBuf;
use std::time::Duration;

use super::request::Request;
use crate::{Catalogue, Dial, Error, Fire, Result, Size, Stroke, Value};

/// Something that the user wants.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Gives a value to the setting or flow parameter with this key.
    Set(String, Value),
    /// Starts from the preset with this name or file, and drops the edits.
    Preset(String),
    /// Moves this many places along the presets, flows or palettes.
    Cycle(Catalogue, isize),
    /// Uses a file as its extension says: as the preset, the flow, the palette, the font or the fuel.
    Open(PathBuf),
    /// Takes back the last edit. One drag of a slider is one edit.
    Undo,
    /// Makes again the edit that was taken back.
    Redo,
    /// Stops the clock, or starts it.
    TogglePause,
    /// Pauses, and takes one step.
    Step,
    /// Puts the fire out and wipes what was painted.
    Restart,
    /// Plays the keyframes and the act again from their start.
    Replay,
    /// The picture has a new size.
    Resize(Size),
    /// Points or paints.
    Gesture(Gesture),
    /// Something that only the shell can do.
    Shell(Action),
}

/// What a hand does in the picture, in a flow's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// [`Fire::set_pointer`].
    Point([f32; 2]),
    /// [`Fire::paint`].
    Paint(Stroke),
    /// [`Fire::douse`].
    Douse(Stroke),
}

/// Something that only a shell can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Shows the panel, or hides it.
    TogglePanel,
    /// Fills the screen, or stops.
    ToggleFullscreen,
    /// Saves the picture.
    Screenshot,
    /// Saves the scene.
    SavePreset {
        /// Where.
        path: PathBuf,
        /// Whether the user has agreed to replace a file that is there.
        may_replace: bool,
    },
    /// Exports the scene as a loop.
    ExportLoop,
    /// Starts again with a new device.
    ResetGpu,
    /// Closes the panel, or else leaves fullscreen, or else quits.
    Back,
    /// Ends the program.
    Quit,
}

/// Something that must happen.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Call [`Change::apply`].
    Fire(Change),
    /// Load this, on any thread, and tell the controller how it went.
    Load(Box<Request>),
    /// Show this for a moment.
    Hint(String),
    /// Tell the user this.
    Notice(String),
    /// Tell the user that a command failed.
    Refusal(Error),
    /// Do this.
    Shell(Action),
}

/// A change to a fire that loads and compiles nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// [`Fire::set`].
    Set(Dial, f32),
    /// [`Fire::stretch`].
    Stretch(Size),
    /// [`Fire::restart`].
    Restart,
    /// [`Fire::replay`].
    Replay,
    /// Points or paints.
    Gesture(Gesture),
}

impl Change {
    /// Makes the change.
    pub fn apply(self, fire: &mut Fire) -> Result<()> {
        match self {
            Self::Set(dial, number) => fire.set(dial, number)?,
            Self::Stretch(size) => fire.stretch(size)?,
            Self::Restart => fire.restart(Duration::ZERO),
            Self::Replay => fire.replay(),
            Self::Gesture(Gesture::Point(at)) => fire.set_pointer(at),
            Self::Gesture(Gesture::Paint(stroke)) => fire.paint(stroke),
            Self::Gesture(Gesture::Douse(stroke)) => fire.douse(stroke),
        }
        Ok(())
    }
}
