//! A preset with changes laid over it.

use super::assembled::Scene;
use super::loader::Loader;
use super::preset::Preset;
use crate::Result;

/// A preset, the changes that came with it, and those made since.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// A preset's name or file.
    pub base: String,
    /// As from a command line. They outlast a change of preset.
    pub options: Preset,
    /// As from a panel, keys or dropped files.
    pub edits: Preset,
}

impl Draft {
    /// A draft with no edits.
    pub fn new(base: &str, options: Preset) -> Self {
        Self { base: base.into(), options, edits: Preset::newest() }
    }

    /// The base with the options over it, and the edits over those.
    pub fn preset(&self, loader: &mut Loader) -> Result<Preset> {
        let mut preset = loader.preset(&self.base)?;
        preset.overlay(&self.options);
        preset.overlay(&self.edits);
        Ok(preset)
    }

    /// Loads it, and refuses any key or value that does not fit.
    pub fn load(&self, loader: &mut Loader) -> Result<Scene> {
        self.preset(loader).and_then(|preset| loader.load(&preset))
    }

    /// Loads it while it is being edited. The flow may have lost a parameter or narrowed its range,
    /// so values are fitted to it. A mistyped key is still an error in a base that is read anew.
    pub fn reload(&self, loader: &mut Loader) -> Result<Scene> {
        if !loader.has_preset(&self.base) && !self.options.states("flow") {
            let base = loader.preset(&self.base)?;
            base.parameter_values(loader.flow(&base)?.parameters())?;
        }
        let mut preset = self.preset(loader)?;
        preset.fit_to(loader.flow(&preset)?.parameters());
        loader.load(&preset)
    }
}
