//! What can be asked of a controller, and what it answers.

use std::path::PathBuf;
use std::time::Duration;

use super::request::Request;
use crate::{Catalogue, Dial, Draft, Error, Fire, Keyframe, Preset, Reaction, Result, Size, Stroke, Value};

/// Something that the user wants.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Gives a value to the setting or flow parameter with this key.
    Set(String, Value),
    /// The same, by a share from 0 to 1 of its range or of its list of choices.
    Fader(String, f32),
    /// Makes the number with this key follow the sound.
    React(String, Reaction),
    /// How long a change of preset, flow or palette takes from now on.
    Blend(Duration),
    /// Gives these keyframes to the number with this key. There is at least one.
    Animate(String, Vec<Keyframe>),
    /// Takes back every edit of this key.
    Reset(String),
    /// Makes these the edits, as from work that was never saved.
    Restore(Box<Preset>),
    /// Replaces the preset, the options and the edits.
    Replace(Box<Draft>),
    /// The scene has been saved as this file.
    Saved(PathBuf),
    /// Starts from the preset with this name or file, and drops the edits.
    Preset(String),
    /// Moves this many places along the presets, flows or palettes.
    Cycle(Catalogue, isize),
    /// Uses a file as its extension says: as the preset, the flow, the palette, the font or the fuel.
    Open(PathBuf),
    /// Takes back the last edit. One drag of a slider or the brush is one edit.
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
    /// Moves the keyframes' time here, and holds it while the flames burn on.
    Seek(Duration),
    /// Lets that time go on.
    Play,
    /// Whether the picture is to be blended over a background.
    Transparent(bool),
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
    Save,
    /// Exports the scene as the panel says.
    Export,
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
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// [`Fire::set`].
    Set(Dial, f32),
    /// [`Fire::stretch`].
    Stretch(Size),
    /// [`Fire::restart`].
    Restart,
    /// [`Fire::seek`].
    Seek(Duration),
    /// Replaces what is painted with these `strokes`.
    Repaint(String),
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
            Self::Seek(time) => fire.seek(time),
            Self::Repaint(strokes) => fire.repaint(strokes),
            Self::Gesture(Gesture::Point(at)) => fire.set_pointer(at),
            Self::Gesture(Gesture::Paint(stroke)) => fire.paint(stroke),
            Self::Gesture(Gesture::Douse(stroke)) => fire.douse(stroke),
        }
        Ok(())
    }
}
