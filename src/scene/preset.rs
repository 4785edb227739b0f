//! Presets: the settings that someone chose, and their TOML form.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::catalogue::Catalogue;
use super::files::Files;
use super::kind::{Field, Kind, Value, as_number, normal_key};
use super::parameter::Parameter;
use super::settings::{SETTINGS, Setting, Settings};
use super::shape::Shape;
use crate::error::shorten;
use crate::{Error, Result};

/// The format version that this release writes, and the newest that it reads.
const VERSION: u8 = 2;

/// Chosen values of settings and flow parameters. What it leaves out takes its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preset {
    /// `None` counts as 1.
    version: Option<u8>,
    values: BTreeMap<String, Value>,
    /// Keys that are no setting, or none in this version. Only the flow can tell whether they are
    /// its parameters.
    parameters: BTreeMap<String, Pending>,
    file: Option<PathBuf>,
    /// The words that the file gave as values, to tell its mistakes from those laid over it.
    words_in_file: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
struct Pending {
    text: String,
    /// The preset file that gave the value, for errors.
    file: Option<PathBuf>,
    /// Whether a later layer has given the setting of this name a value.
    is_overruled: bool,
}

impl Pending {
    fn locate(&self, cause: Error) -> Error {
        self.file.as_ref().map_or(cause.clone(), |path| Error::file(path, cause))
    }
}

impl Preset {
    /// An empty preset of the newest format version. [`default`](Self::default) has version 1's defaults.
    pub fn newest() -> Self {
        Self { version: Some(VERSION), ..Self::default() }
    }

    /// Its format version, which picks the defaults of what it leaves out.
    pub fn version(&self) -> u8 {
        self.version.unwrap_or(1)
    }

    /// Opens a built-in by name, or a TOML file. Paths in a file are relative to that file.
    pub fn open(name_or_file: &str) -> Result<Self> {
        Self::read(&Files::default(), name_or_file)
    }

    pub(super) fn read(files: &Files, name_or_file: &str) -> Result<Self> {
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
            preset.insert_value(key, value)?;
        }
        Ok(preset)
    }

    pub(crate) fn insert_value(&mut self, key: &str, value: &Value) -> Result<()> {
        match value {
            Value::String(text) => self.insert(key, text),
            Value::Table(_) | Value::Array(_) => Err(Error::value(key, value, "presets have no tables or lists")),
            other => self.insert(key, &other.to_string()),
        }
    }

    /// Sets a setting or a flow parameter from text, as `--set KEY=VALUE` does.
    ///
    /// A key that is neither is reported when the scene is loaded, once the flow is known.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut change = Self { version: self.version, ..Self::default() };
        change.insert(key, value)?;
        self.overlay(&change);
        Ok(())
    }

    /// Takes every value that `other` states. A new fuel replaces the text and forgets where the
    /// old shape stood, and a new flow drops the old flow's parameters.
    pub fn overlay(&mut self, other: &Self) {
        if let (Some(old), Some(new)) = (self.chosen_fuel(), other.chosen_fuel())
            && old != new
            && old.parse::<Shape>().is_ok()
        {
            self.forget(&["fuel-x", "fuel-y", "fuel-size"]);
        }
        if other.values.contains_key("fuel") {
            self.values.remove("text");
        }
        if let (Some(old), Some(new)) = (self.values.get("flow"), other.values.get("flow"))
            && old != new
        {
            self.parameters.retain(|key, _| setting_named(key).is_some());
        }
        self.parameters.iter_mut().for_each(|(key, pending)| pending.is_overruled |= other.states(key));
        self.values.extend(other.values.clone());
        self.parameters.extend(other.parameters.clone());
    }

    /// Whether the preset gives this setting a value.
    pub fn states(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    /// The value that the preset gives this setting.
    pub fn value(&self, key: &str) -> Option<&Value> {
        self.values.get(key)
    }

    /// Drops the parameters that are not `declared`, and brings the rest into their ranges.
    pub(super) fn fit_to(&mut self, declared: &[Parameter]) {
        self.parameters.retain(|key, pending| {
            match declared.iter().find(|parameter| parameter.key == *key || parameter.is_named(key)) {
                Some(parameter) => parameter.nearest(&pending.text).map(|text| pending.text = text).is_some(),
                None => setting_named(key).is_some(),
            }
        });
    }

    /// Each key that has a number or a switch, with that as a dial takes it.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = (&str, f32)> {
        let number = |text: &str| text.trim().parse().ok().or_else(|| as_number(&Kind::Switch.read("", text).ok()?));
        let settings = self.values.iter().map(|(key, value)| (key, as_number(value)));
        let parameters = self.parameters.iter().map(move |(key, pending)| (key, number(&pending.text)));
        settings.chain(parameters).filter_map(|(key, number)| Some((key.as_str(), number?)))
    }

    /// The file that the preset was read from.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The files that its settings name.
    pub fn files(&self) -> Vec<PathBuf> {
        self.files_among(&Files::default())
    }

    pub(super) fn files_among(&self, files: &Files) -> Vec<PathBuf> {
        let named = |setting: &Setting| file_in(files, setting, self.values.get(&setting.key())?, Path::new(""));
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
        for (key, Pending { text, .. }) in &self.parameters {
            table.insert(key.clone(), text.parse().unwrap_or_else(|_| text.as_str().into()));
        }
        table.to_string()
    }

    pub(super) fn stating<'a>(settings: &Settings, parameters: impl Iterator<Item = (&'a Parameter, f32)>) -> Self {
        let pending = |parameter: &Parameter, value: f32| {
            let text = match parameter.kind {
                Kind::Number(_) => value.to_value().to_string(),
                Kind::Switch => (value != 0.0).to_string(),
                _ => value.to_string(),
            };
            (parameter.key.clone(), Pending { text, file: None, is_overruled: false })
        };
        Self {
            version: Some(VERSION),
            values: SETTINGS.iter().map(|setting| (setting.key(), setting.value(settings))).collect(),
            parameters: parameters.map(|(parameter, value)| pending(parameter, value)).collect(),
            ..Self::default()
        }
    }

    /// The settings, with the declared defaults for those that are not stated.
    pub(super) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        for setting in SETTINGS {
            if let Some(value) = self.values.get(&setting.key()) {
                (setting.put)(&mut settings, value);
            }
        }
        settings
    }

    /// Forgets the settings whose keys start with any of these.
    pub(super) fn forget(&mut self, prefixes: &[&str]) {
        self.values.retain(|key, _| !prefixes.iter().any(|prefix| key.starts_with(prefix)));
    }

    pub(super) fn forget_newer_than(&mut self, version: u8) {
        self.values.retain(|key, _| setting_named(key).is_some_and(|setting| setting.since <= version));
    }

    /// Settles what its keys from later versions mean. One that a flow has a parameter for still
    /// means that parameter, and any other the setting.
    pub(super) fn decided(mut self, declared: &[Parameter]) -> Result<Self> {
        for setting in SETTINGS {
            let Some((key, pending)) = self.parameters.remove_entry(&setting.key()) else { continue };
            if let Some(parameter) = declared.iter().find(|parameter| parameter.is_named(&key)) {
                self.parameters.entry(parameter.key.clone()).or_insert(pending);
            } else if !pending.is_overruled {
                let value = setting.kind.read(&key, &pending.text).map_err(|cause| pending.locate(cause))?;
                self.values.insert(key, value);
            }
        }
        Ok(self)
    }

    /// The value of each of `declared`, in order.
    pub(crate) fn parameter_values(&self, declared: &[Parameter]) -> Result<Vec<f32>> {
        let mut values: Vec<f32> = declared.iter().map(|parameter| parameter.default).collect();
        for (key, pending) in &self.clone().decided(declared)?.parameters {
            let (text, locate) = (&pending.text, |cause: Error| pending.locate(cause));
            let Some(index) = declared.iter().position(|parameter| parameter.key == *key) else {
                let settings: Vec<String> = SETTINGS.iter().map(Setting::key).collect();
                let known = settings.iter().chain(declared.iter().map(|parameter| &parameter.key));
                return Err(locate(Error::unknown("setting", key, known.map(String::as_str))));
            };
            values[index] = declared[index].read(text).map_err(locate)?;
        }
        Ok(values)
    }

    /// Names the preset's file in an error about one of that file's values.
    pub(super) fn locate(&self, error: Error) -> Error {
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
    pub(super) fn read_from(mut self, files: &Files, path: &Path) -> Self {
        let folder = path.parent().unwrap_or(Path::new(""));
        for setting in SETTINGS {
            if let Some(value) = self.values.get_mut(&setting.key())
                && let Some(named) = file_in(files, setting, value, folder)
            {
                *value = folder.join(named).to_string_lossy().as_ref().into();
            }
        }
        self.parameters.values_mut().for_each(|pending| pending.file = Some(path.into()));
        let words_in_file = self.values.values().filter_map(Value::as_str).map(shorten).collect();
        Self { file: Some(path.into()), words_in_file, ..self }
    }

    /// The text, or else the fuel, if either is stated.
    pub(super) fn chosen_fuel(&self) -> Option<&str> {
        ["text", "fuel"].into_iter().filter_map(|key| self.values.get(key)?.as_str()).find(|name| !name.is_empty())
    }

    fn insert(&mut self, key: &str, text: &str) -> Result<()> {
        let key = normal_key(key);
        match setting_named(&key).filter(|setting| setting.since <= self.version()) {
            Some(setting) => drop(self.values.insert(setting.key(), setting.kind.read(&key, text)?)),
            None => drop(self.parameters.insert(key, Pending { text: text.into(), file: None, is_overruled: false })),
        }
        Ok(())
    }
}

fn setting_named(key: &str) -> Option<&'static Setting> {
    SETTINGS.iter().find(|setting| setting.key() == key)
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
