//! A preset with changes laid over it.

use super::assembled::Scene;
use super::drive::Driver;
use super::loader::Loader;
use super::preset::Preset;
use super::settings::{SETTINGS, Setting};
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

    /// Loads it while it is being edited. A shader may have lost a parameter or narrowed its range,
    /// so values are fitted to it. A mistyped key is still an error in a base that is read anew.
    pub fn reload(&self, loader: &mut Loader) -> Result<Scene> {
        if !loader.has_preset(&self.base) && !self.options.states("flow") {
            let base = loader.preset(&self.base)?;
            let declared = loader.clone().cast(&base)?.parameters;
            base.parameter_values(&declared).and(base.driven(&declared, base.version()))?;
        }
        let mut preset = self.preset(loader)?;
        preset.fit_to(&loader.cast(&preset)?.parameters);
        loader.load(&preset)
    }

    /// The fewest edits that make its base and its options into `scene`. They are found by loading, since
    /// a fuel or a shader brings defaults of its own.
    pub fn edits_for(&self, scene: &Scene, loader: &mut Loader) -> Result<Preset> {
        let ([wanted, keyframes], mut draft) =
            (scene.to_preset().as_text(), Self::new(&self.base, self.options.clone()));
        let mut keys: Vec<&String> = Vec::new();
        for brings_defaults in [true, true, false, false] {
            let [given, given_keyframes] = draft.reload(loader)?.to_preset().as_text();
            let is_due = |key: &String| {
                !brings_defaults || ["rule", "flow", "fuel", "text", "tint", "fuel-fit"].contains(&&**key)
            };
            let is_no_longer_keyed = |key: &String| {
                [&given_keyframes, &keyframes].map(|all| all.iter().any(|track| track.0 == *key)) == [true, false]
            };
            let differing =
                wanted.iter().filter(|pair| is_due(&pair.0) && (!given.contains(pair) || is_no_longer_keyed(&pair.0)));
            keys.extend(differing.map(|(key, _)| key));
            let mut tracks = keyframes.iter().filter(|track| {
                !brings_defaults
                    && (!given_keyframes.contains(track) || keys.contains(&&track.0) || draft.edits.mentions(&track.0))
            });
            let mut edits = Preset::newest();
            wanted.iter().filter(|(key, _)| keys.contains(&key)).try_for_each(|(key, value)| edits.set(key, value))?;
            tracks.try_for_each(|(key, track)| edits.drive(Driver::of(track), key, track))?;
            draft.edits = edits;
        }
        Ok(draft.edits)
    }

    /// A sentence that names the settings which were given, and which the scene's rule ignores.
    pub fn ignored(&self, loader: &mut Loader, scene: &Scene) -> Result<Option<String>> {
        // A saved preset states every setting, so only those that it changes count.
        let changed = self.preset(loader).and_then(|preset| loader.changed_by(&preset))?;
        let is_given = |setting: &&Setting| {
            let key = setting.key();
            changed.iter().any(|other| other.key() == key)
                || self.options.mentions(&key)
                || scene.driven.iter().any(|driven| driven.key == key)
        };
        Ok(scene.settings().rule.ignoring(SETTINGS.iter().filter(is_given)))
    }
}
