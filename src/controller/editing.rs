//! The edits. Each is recorded for undo, and reaches the fire at once if it needs no loading.

use std::time::Duration;

use super::command::{Change, Effect, Gesture};
use super::state::{Controller, SETTLING};
use crate::scene::{MAX_STROKES_BYTES, Tool, added_stroke, normal_key};
use crate::{Cost, Draft, Driver, Error, Kind, Preset, Result, SETTINGS, Value};

const STROKES: &str = "strokes";

impl Controller {
    pub(super) fn set(&mut self, key: &str, value: &Value, now: Duration) -> Result<Effect> {
        let mut edit = Preset::newest();
        // Faders send fractions, whatever they control.
        let number = value.as_float().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.is_finite());
        let is_whole = |_: &f64| matches!(self.kind_of(key), Ok(Kind::Whole(_) | Kind::Switch));
        let whole = number.filter(is_whole).map(|number| Value::Integer(number.round() as i64));
        edit.insert_value(key, whole.as_ref().unwrap_or(value))?;
        // A shader that is still loading may have parameters of its own.
        if !self.is_loading() {
            edit.parameter_values(&self.scene.cast.parameters)?;
        }
        let dialled = edit.numbers().next().and_then(|(key, number)| Some((self.scene.dial(key)?, number)));
        dialled.map(|(dial, number)| self.scene.set(dial, number)).transpose()?;
        // What is typed or dragged comes in many small changes.
        let is_gradual =
            !value.is_bool() && (!value.is_str() || key.starts_with("text") || value.to_string().contains('#'));
        let drag = if key == "fuel-y" { "fuel-x" } else { key };
        self.history.record(&self.wanted.draft, (is_gradual || dialled.is_some()).then_some(drag), now);
        self.wanted.draft.edits.overlay(&edit);

        let Some((dial, number)) = dialled else { return Ok(self.load()) };
        self.shown.draft.edits.overlay(&edit);
        if SETTINGS.iter().any(|setting| setting.cost == Cost::Place(dial)) {
            self.refit_at = Some(now + SETTLING);
        }
        Ok(Effect::Fire(Change::Set(dial, number)))
    }

    pub(super) fn faded(&self, key: &str, share: f32) -> Result<Value> {
        let cause = "a fader moves a number, a switch or a choice";
        self.kind_of(key)?.faded(share).ok_or_else(|| Error::value("a fader's key", key, cause))
    }

    /// The values that the setting or the parameter with this key takes.
    pub fn kind_of(&self, key: &str) -> Result<&Kind> {
        let parameters = self.scene.parameters().map(|(parameter, _)| (parameter.key.clone(), &parameter.kind));
        let known: Vec<_> = parameters.chain(SETTINGS.iter().map(|setting| (setting.key(), &setting.kind))).collect();
        let found = known.iter().find(|(name, _)| *name == normal_key(key)).map(|&(_, kind)| kind);
        found.ok_or_else(|| Error::unknown("setting", key, known.iter().map(|(name, _)| name.as_str())))
    }

    pub(super) fn drive(&mut self, driver: Driver, key: &str, how: impl ToString, now: Duration) -> Result<Effect> {
        let mut edit = Preset::newest();
        edit.drive(driver, key, &how.to_string())?;
        self.scene.animate(&edit)?;
        self.history.record(&self.wanted.draft, Some("keyframes"), now);
        self.wanted.draft.edits.unset(key);
        self.wanted.draft.edits.overlay(&edit);
        Ok(self.load())
    }

    pub(super) fn redraft(&mut self, now: Duration, change: impl FnOnce(&mut Draft)) -> Effect {
        self.history.record(&self.wanted.draft, None, now);
        change(&mut self.wanted.draft);
        self.load()
    }

    /// A stroke joins the `strokes` setting.
    pub(super) fn gesture(&mut self, gesture: Gesture, now: Duration) -> Result<Effect> {
        let painted = &self.scene.settings.strokes;
        let more = match gesture {
            Gesture::Paint(stroke) => added_stroke(painted, Tool::Paint, stroke),
            Gesture::Douse(stroke) if !painted.is_empty() => added_stroke(painted, Tool::Douse, stroke),
            _ => String::new(),
        };
        if painted.len() + more.len() > MAX_STROKES_BYTES {
            return Err(Error::value(STROKES, more, "that is as much as can be painted; R wipes it"));
        }
        if !more.is_empty() {
            let (is_new, strokes) = (!more.starts_with(' '), painted.clone() + &more);
            self.set_strokes(strokes, is_new, now);
        }
        Ok(Effect::Fire(Change::Gesture(gesture)))
    }

    pub(super) fn wipe(&mut self, now: Duration) -> Option<Effect> {
        (!self.scene.settings.strokes.is_empty()).then(|| {
            self.set_strokes(String::new(), true, now);
            Effect::Fire(Change::Repaint(String::new()))
        })
    }

    fn set_strokes(&mut self, strokes: String, is_new_edit: bool, now: Duration) {
        if is_new_edit {
            self.history.record(&self.wanted.draft, None, now);
        }
        for draft in [&mut self.wanted.draft, &mut self.shown.draft] {
            draft.edits.put(STROKES, strokes.as_str().into());
        }
        self.scene.settings.strokes = strokes;
    }
}
