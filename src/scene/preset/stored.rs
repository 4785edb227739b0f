//! A preset's TOML form, and the paths in it.

use std::path::{Path, PathBuf};

use super::chosen::{Preset, VERSION, setting_named};
use super::pending::Pending;
use crate::error::shorten;
use crate::scene::catalogue::Catalogue;
use crate::scene::drive::Driver;
use crate::scene::files::Files;
use crate::scene::kind::{Kind, Value, normal_key};
use crate::scene::settings::{SETTINGS, Setting};
use crate::{Error, Result};

impl Preset {
    /// Opens a built-in by name, or a TOML file. Paths in a file are relative to that file.
    pub fn open(name_or_file: &str) -> Result<Self> {
        Self::read(&Files::default(), name_or_file)
    }

    pub(in crate::scene) fn read(files: &Files, name_or_file: &str) -> Result<Self> {
        match files.named(name_or_file, Some(Catalogue::Presets), Path::new("")) {
            None => Self::parse(Catalogue::Presets.text(name_or_file)?),
            Some(path) => {
                let text = files.read_source(path)?;
                let preset = Self::parse(&text).map_err(|cause| match cause {
                    Error::File { cause, .. } => Error::file(path, cause),
                    cause => Error::file(path, cause),
                })?;
                if preset == Self::default() {
                    return Err(Error::file(path, "it is empty: a preset has at least `version = 2`"));
                }
                Ok(preset.read_from(files, path))
            }
        }
    }

    /// Reads TOML text. Paths in it are relative to the working directory.
    pub fn parse(toml: &str) -> Result<Self> {
        let table: toml::Table = toml
            .parse()
            .map_err(|cause: toml::de::Error| Error::file(Path::new("preset"), cause.to_string().trim_end()))?;
        let (versions, entries): (Vec<_>, Vec<_>) =
            table.iter().partition(|(key, _)| key.eq_ignore_ascii_case("version"));
        let mut preset = Self::default();
        for (_, stated) in versions {
            let number = stated.to_string().trim_matches('"').parse();
            let cause = format!("this release reads versions 1 to {VERSION}; a later one needs a newer Lieska");
            let known = (1..=VERSION).find(|&version| number == Ok(f64::from(version)));
            preset.version = Some(known.ok_or_else(|| Error::value("version", stated, cause))?);
        }
        for (key, value) in entries {
            let Some((drives, driver)) = value.as_table().zip(key.parse().ok()) else {
                preset.insert_value(key, value)?;
                continue;
            };
            let example = if driver == Driver::React { "bass:0.8..1.5" } else { "0:1, 2:0.5" };
            for (key, text) in drives {
                let advice = format!("under [{driver}], write the likes of \"{example}\"; other settings go above it");
                if preset.drives.contains_key(&normal_key(key)) {
                    return Err(Error::value(key, text, "a number has one set of keyframes or one reaction"));
                }
                preset.drive(driver, key, text.as_str().ok_or_else(|| Error::value(key, text, advice))?)?;
            }
        }
        Ok(preset)
    }

    /// The file that the preset was read from.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The files that its settings name.
    pub fn files(&self) -> Vec<PathBuf> {
        self.files_among(&Files::default())
    }

    pub(in crate::scene) fn files_among(&self, files: &Files) -> Vec<PathBuf> {
        let named = |setting: &Setting| file_in(files, setting, &self.given(&setting.key())?, Path::new(""));
        SETTINGS.iter().filter_map(named).collect()
    }

    /// The preset as TOML, for a file in `folder`.
    pub fn to_toml(&self, folder: &Path) -> String {
        let mut table = toml::Table::from_iter([("version".into(), self.version().into())]);
        for setting in SETTINGS {
            if let Some(value) = self.values.get(&setting.key()) {
                let path =
                    file_in(&Files::default(), setting, value, Path::new("")).and_then(|path| relative(&path, folder));
                table.insert(setting.key(), path.map_or_else(|| value.clone(), Value::from));
            }
        }
        let is_current = |(_, pending): &(&String, &Pending)| pending.replaced.is_empty();
        for (key, Pending { text, .. }) in self.parameters.iter().filter(is_current) {
            table.insert(key.clone(), text.parse().unwrap_or_else(|_| text.as_str().into()));
        }
        for driver in [Driver::Animate, Driver::React] {
            let own = self.drives.iter().filter(is_current).filter(|(_, pending)| Driver::of(&pending.text) == driver);
            let drives: toml::Table = own.map(|(key, pending)| (key.clone(), pending.text.as_str().into())).collect();
            table.extend((!drives.is_empty()).then(|| (driver.to_string(), drives.into())));
        }
        table.to_string()
    }

    /// Names the preset's file in an error about one of that file's values.
    pub(in crate::scene) fn locate(&self, error: Error) -> Error {
        match (&error, &self.file) {
            (Error::Unknown { name: word, .. } | Error::Value { value: word, .. }, Some(file))
                if self.words_in_file.contains(word) =>
            {
                Error::file(file, error)
            }
            _ => error,
        }
    }

    /// Records the file that the preset came from, and anchors its paths there.
    pub(in crate::scene) fn read_from(mut self, files: &Files, path: &Path) -> Self {
        let folder = path.parent().unwrap_or(Path::new(""));
        for setting in SETTINGS {
            if let Some(value) = self.values.get_mut(&setting.key())
                && let Some(named) = file_in(files, setting, value, folder)
            {
                *value = folder.join(named).to_string_lossy().as_ref().into();
            }
        }
        // A preset of version 1 has yet to find out whether its newer keys are settings.
        for (key, pending) in &mut self.parameters {
            let named =
                setting_named(key).and_then(|setting| file_in(files, setting, &pending.text.as_str().into(), folder));
            pending.text = named.map_or(pending.text.clone(), |named| folder.join(named).to_string_lossy().into());
        }
        self.pending().for_each(|(_, pending)| pending.file = Some(path.into()));
        let words_in_file = self.values.values().filter_map(Value::as_str).map(shorten).collect();
        Self { file: Some(path.into()), words_in_file, ..self }
    }
}

fn file_in(files: &Files, setting: &Setting, value: &Value, folder: &Path) -> Option<PathBuf> {
    let Kind::Source(built_ins) = setting.kind else { return None };
    files.named(value.as_str()?, built_ins, folder).map(Path::to_path_buf)
}

/// `path` as seen from `folder`, with forward slashes so that it opens on any system.
fn relative(path: &Path, folder: &Path) -> Option<String> {
    // The folders are resolved and the file is not: a link to a file is meant as that link.
    let resolve = |folder: &Path| Path::new(".").join(folder).canonicalize().ok();
    let file = resolve(path.parent()?)?.join(path.file_name()?);
    let text = pathdiff::diff_paths(file, resolve(folder)?)?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    Some(if text.contains(['.', '/']) { text } else { format!("./{text}") })
}
