//! What each command does.

use std::path::Path;
use std::time::Duration;

use super::command::{Change, Command, Effect};
use super::state::{Controller, SETTLING};
use crate::scene::{Track, extension};
use crate::{Catalogue, Draft, Driver, Error, Kind, Result, SETTINGS, STEP};

impl Controller {
    /// Takes a command.
    pub fn run(&mut self, command: Command, now: Duration) -> Vec<Effect> {
        self.attempt(command, now).unwrap_or_else(|error| vec![Effect::Refusal(error)])
    }

    fn attempt(&mut self, command: Command, now: Duration) -> Result<Vec<Effect>> {
        Ok(vec![match command {
            Command::Set(key, value) => {
                let named = SETTINGS.iter().filter(|setting| setting.key() == key);
                let ignored = self.scene.settings().rule.ignoring(named).map(Effect::Hint);
                return Ok(std::iter::once(self.set(&key, &value, now)?).chain(ignored).collect());
            }
            Command::Fader(key, share) => {
                return self.attempt(Command::Set(key.clone(), self.faded(&key, share)?), now);
            }
            Command::Animate(key, keyframes) => self.drive(Driver::Animate, &key, Track::of(keyframes), now)?,
            Command::React(key, reaction) => self.drive(Driver::React, &key, reaction, now)?,
            Command::Blend(length) => {
                self.blend = length;
                return Ok(Vec::new());
            }
            Command::Reset(key) => self.redraft(now, |draft| draft.edits.unset(&key)),
            Command::Restore(edits) => self.redraft(now, |draft| draft.edits = *edits),
            Command::Replace(whole) => self.redraft(now, |draft| *draft = *whole),
            Command::Saved(file) => {
                self.saved = self.wanted.draft.clone();
                self.offer(Catalogue::Presets, &file.display().to_string());
                Effect::Notice(format!("wrote {}", file.display()))
            }
            Command::Preset(name) => {
                let reminder = self
                    .is_unsaved()
                    .then(|| Effect::Hint("Your changes are put aside. Ctrl+Z brings them back.".into()));
                let load = self.redraft(now, |draft| *draft = Draft::new(&name, draft.options.clone()));
                return Ok(reminder.into_iter().chain([load]).collect());
            }
            Command::Cycle(set, places) => return self.cycle(set, places, now),
            Command::Open(path) => return self.attempt(opening(&path), now),
            Command::Undo if self.history.undo(&mut self.wanted.draft) => self.load(),
            Command::Redo if self.history.redo(&mut self.wanted.draft) => self.load(),
            Command::Undo => Effect::Hint("nothing to undo".into()),
            Command::Redo => Effect::Hint("nothing to redo".into()),
            Command::TogglePause => {
                self.is_paused ^= true;
                return Ok(Vec::new());
            }
            Command::Step => {
                (self.is_paused, self.steps_asked) = (true, self.steps_asked + STEP);
                return Ok(Vec::new());
            }
            Command::Restart => return Ok(self.wipe(now).into_iter().chain([Effect::Fire(Change::Restart)]).collect()),
            Command::Replay => {
                (self.is_held, self.is_paused) = (false, false);
                Effect::Fire(Change::Seek(Duration::ZERO))
            }
            Command::Seek(time) => {
                self.is_held = true;
                Effect::Fire(Change::Seek(time))
            }
            Command::Play => {
                (self.is_held, self.is_paused) = (false, false);
                return Ok(Vec::new());
            }
            Command::Transparent(is_transparent) => {
                self.wanted.is_transparent = is_transparent;
                self.load()
            }
            Command::Resize(size) if size.count() == 0 => return Ok(Vec::new()),
            Command::Resize(size) => {
                (self.wanted.size, self.wanted.coarse_cell, self.refit_at) = (size, None, Some(now + SETTLING));
                self.pace.start_trial();
                Effect::Fire(Change::Stretch(size))
            }
            Command::Gesture(gesture) => self.gesture(gesture, now)?,
            Command::Shell(action) => Effect::Shell(action),
        }])
    }

    fn cycle(&mut self, set: Catalogue, places: isize, now: Duration) -> Result<Vec<Effect>> {
        let setting = SETTINGS.iter().find(|setting| setting.kind == Kind::Source(Some(set)));
        let current = match (set, setting) {
            (Catalogue::Presets, _) => self.draft().base.clone(),
            (_, Some(setting)) => self.value(setting).as_str().unwrap_or_default().into(),
            _ => return Err(Error::value("a catalogue", format!("{set:?}"), "no setting chooses from it")),
        };
        let names = self.choices(set);
        let index = names.iter().position(|name| name.eq_ignore_ascii_case(&current)).unwrap_or(0);
        let name = &names[(index + places.rem_euclid(names.len() as isize) as usize) % names.len()];
        let command =
            setting.map_or(Command::Preset(name.clone()), |setting| Command::Set(setting.key(), name.as_str().into()));
        let hint = Effect::Hint(format!("{name}   {}", set.summary(name)).trim_end().into());
        Ok([vec![hint], self.attempt(command, now)?].concat())
    }
}

/// What a file is for.
fn opening(path: &Path) -> Command {
    let name = path.display().to_string();
    let key = match extension(path).as_str() {
        "toml" => return Command::Preset(name),
        "wgsl" => "flow",
        "ttf" | "otf" | "ttc" | "woff" | "woff2" => "font",
        "gpl" | "ggr" | "pal" | "psppalette" | "act" | "ase" | "map" | "hex" | "txt" => "palette",
        _ => "fuel",
    };
    Command::Set(key.into(), name.into())
}
