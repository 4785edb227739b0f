//! The ways in which a page changes a fire.

use lieska::controller::{Command, Gesture};
use lieska::{Analyser, Draft, Driver, Kind, Preset, SETTINGS, Stroke};
use wasm_bindgen::prelude::*;

use crate::burner::Burner;
use crate::refusal::Result;

/// In picture heights. The second is wider, so that going over a stroke once takes all of it.
const BRUSHES: [f32; 2] = [0.016, 0.052];

#[wasm_bindgen]
impl Burner {
    /// A line, as `--stdin` takes it.
    pub fn command(&mut self, line: &str) -> Result<()> {
        self.run(line.parse()?)
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.run(Command::Set(key.into(), value.into()))
    }

    /// Fails unless it is a setting, a parameter, or a way of driving one.
    pub fn check(&self, name: &str) -> Result<()> {
        Ok(self.controller.kind_of(driven(name).map_or(name, |(_, key)| key)).map(drop)?)
    }

    /// Whether setting it loads nothing.
    #[wasm_bindgen(js_name = isLive)]
    pub fn is_live(&self, key: &str) -> bool {
        self.controller.scene().dial(key).is_some()
    }

    /// A preset, with an element's attributes over it. Those that mean nothing to it are left out.
    pub fn show(&mut self, preset: &str, names: Vec<String>, values: Vec<String>) -> Result<()> {
        let (mut options, mut attributes) = (Preset::newest(), Vec::from_iter(names.iter().zip(&values)));
        // A fuel would replace text that came before it.
        attributes.sort_by_key(|&(name, _)| name == "text");
        for (name, value) in attributes {
            let is_switch = SETTINGS.iter().any(|setting| setting.kind == Kind::Switch && setting.key() == *name);
            match driven(name) {
                Some((driver, key)) => options.drive(driver, key, value)?,
                None => options.set(name, if is_switch && value.is_empty() { "true" } else { value })?,
            }
        }
        self.run(Command::Replace(Draft::new(preset, options).into()))
    }

    /// The file counts from the next load, and only if that succeeds.
    pub fn supply(&mut self, name: &str, bytes: Vec<u8>) {
        self.staged.supply(name, bytes);
    }

    /// In picture heights from the centre, with y up.
    pub fn point(&mut self, x: f32, y: f32) -> Result<()> {
        self.run(Command::Gesture(Gesture::Point([x, y])))
    }

    pub fn stroke(&mut self, from_x: f32, from_y: f32, x: f32, y: f32, douses: bool) -> Result<()> {
        let stroke = Stroke { from: [from_x, from_y], to: [x, y], radius: BRUSHES[usize::from(douses)] };
        self.run(Command::Gesture(if douses { Gesture::Douse(stroke) } else { Gesture::Paint(stroke) }))
    }

    /// Starts to listen to so many samples a second, or stops.
    pub fn listen(&mut self, rate: Option<u32>) {
        self.analyser = rate.map(Analyser::new);
    }

    pub fn hear(&mut self, samples: &[f32]) {
        self.analyser.iter_mut().for_each(|analyser| analyser.hear(samples));
    }
}

/// The parts of an attribute such as `animate-smoke`.
fn driven(name: &str) -> Option<(Driver, &str)> {
    name.split_once('-').and_then(|(driver, key)| Some((driver.parse().ok()?, key)))
}
