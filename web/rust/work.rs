//! The playground's scene as files, in and out.

use std::path::Path;

use lieska::Role;
use lieska::controller::Command;
use wasm_bindgen::prelude::*;

use crate::burner::Burner;
use crate::refusal::Result;

#[wasm_bindgen]
impl Burner {
    /// Uses a supplied file as what it is: a preset, a shader, a palette, a font or fuel.
    pub fn open(&mut self, name: &str) -> Result<()> {
        let shader = self.staged.supplied(name).filter(|_| name.to_lowercase().ends_with(".wgsl"));
        self.run(match shader.map(|bytes| Role::of_text(&encoding_rs::UTF_8.decode(bytes).0)) {
            Some(role) => Command::Set(role.key().into(), name.into()),
            None => Command::Open(name.into()),
        })
    }

    /// A preset that states every setting.
    pub fn toml(&self) -> String {
        self.controller.scene().to_preset().to_toml(Path::new(""))
    }

    /// The names of the other files that it needs.
    pub fn files(&self) -> Vec<String> {
        let names = self.controller.scene().files().iter().map(|file| file.display().to_string());
        names.filter(|name| *name != self.controller.shown().draft.base).collect()
    }

    /// The last good version of a file.
    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        self.loader.supplied(name).map(Vec::from)
    }

    /// The same as text, in whatever encoding it was saved.
    pub fn text(&self, name: &str) -> Option<String> {
        self.loader.supplied(name).map(|bytes| encoding_rs::UTF_8.decode(bytes).0.into())
    }
}
