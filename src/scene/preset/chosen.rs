//! [`Preset`]: chosen values, and how one preset is laid over another.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::pending::Pending;
use crate::scene::drive::{Driven, Driver};
use crate::scene::kind::{Field, Kind, Value, as_number, normal_key};
use crate::scene::parameter::Parameter;
use crate::scene::role::Role;
use crate::scene::settings::{SETTINGS, Setting, Settings};
use crate::scene::shape::Shape;
use crate::{Error, Result};

/// The format version that this release writes, and the newest that it reads.
pub(super) const VERSION: u8 = 2;

/// Chosen values of settings and shaders' parameters, keyframes and reactions. What it leaves out takes its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preset {
    /// `None` counts as 1.
    pub(super) version: Option<u8>,
    pub(super) values: BTreeMap<String, Value>,
    /// Keys that are no setting, or none in this version. Only the shaders can tell whether they are
    /// their parameters.
    pub(super) parameters: BTreeMap<String, Pending>,
    /// Keyframes and reactions. A number has one or the other.
    pub(super) drives: BTreeMap<String, Pending>,
    pub(super) file: Option<PathBuf>,
    /// The words that the file gave as values, to tell its mistakes from those laid over it.
    pub(super) words_in_file: Vec<String>,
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

    pub(crate) fn insert_value(&mut self, key: &str, value: &Value) -> Result<()> {
        match value {
            Value::String(text) => self.insert(key, text),
            Value::Array(sides) if sides.len() == 4 && ["fuel-box", "obstacle"].contains(&&*normal_key(key)) => {
                self.insert(key, value.to_string().replace('"', "").trim_matches(['[', ']']))
            }
            Value::Table(_) | Value::Array(_) => {
                Err(Error::value(key, value, "presets have no lists, and no table but [animate] and [react]"))
            }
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

    /// Drives a number by keyframes, as `--animate KEY=T:V,T:V` does.
    pub fn animate(&mut self, key: &str, keyframes: &str) -> Result<()> {
        self.drive(Driver::Animate, key, keyframes)
    }

    /// The same for either way of driving it, as `--react KEY=BAND:LOW..HIGH` is the other.
    pub fn drive(&mut self, driver: Driver, key: &str, text: &str) -> Result<()> {
        let key = normal_key(key);
        driver.read(&key, text)?;
        self.drives.insert(key, Pending::new(text));
        Ok(())
    }

    /// Takes every value that `other` states. A new fuel replaces the text and forgets where the
    /// old shape stood, a new shader drops the old one's parameters, and a value ends its keyframes.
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
        for role in Role::ALL {
            if self.given(role.key()).zip(other.given(role.key())).is_some_and(|(old, new)| old != new) {
                let unsettled = self.pending().filter(|(key, _)| setting_named(key).is_none());
                unsettled.for_each(|(_, pending)| pending.replaced.push(role));
            }
        }
        self.drives.retain(|key, _| !other.mentions(key));
        self.drives.extend(other.drives.clone());
        self.parameters.iter_mut().for_each(|(key, pending)| pending.is_overruled |= other.states(key));
        self.values.extend(other.values.clone());
        self.parameters.extend(other.parameters.clone());
    }

    /// Gives a setting a value that is known to fit.
    pub(crate) fn put(&mut self, key: &str, value: Value) {
        self.values.insert(key.into(), value);
    }

    /// Takes away the value and the keyframes that it gives this key.
    pub fn unset(&mut self, key: &str) {
        self.values.remove(key);
        self.parameters.remove(key);
        self.drives.remove(key);
    }

    /// Its values, and then its keyframes and reactions, as `--set`, `--animate` and `--react` take them.
    pub fn as_text(&self) -> [Vec<(String, String)>; 2] {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let settings = SETTINGS.iter().filter_map(|setting| Some((setting.key(), text(self.value(&setting.key())?))));
        let [parameters, drives] = [&self.parameters, &self.drives].map(|all| {
            all.iter()
                .filter(|(_, pending)| pending.replaced.is_empty())
                .map(|(key, pending)| (key.clone(), pending.text.clone()))
        });
        [settings.chain(parameters).collect(), drives.collect()]
    }

    /// Whether the preset gives this setting a value.
    pub fn states(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    /// Whether it gives this key a value or keyframes, whatever the key turns out to mean.
    pub fn mentions(&self, key: &str) -> bool {
        self.states(key) || self.parameters.contains_key(key) || self.drives.contains_key(key)
    }

    /// The value that the preset gives this setting.
    pub fn value(&self, key: &str) -> Option<&Value> {
        self.values.get(key)
    }

    /// Each key that has a number or a switch, with that as a dial takes it.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = (&str, f32)> {
        let number = |text: &str| text.trim().parse().ok().or_else(|| as_number(&Kind::Switch.read("", text).ok()?));
        let settings = self.values.iter().map(|(key, value)| (key, as_number(value)));
        let current = self.parameters.iter().filter(|(_, pending)| pending.replaced.is_empty());
        let parameters = current.map(move |(key, pending)| (key, number(&pending.text)));
        settings.chain(parameters).filter_map(|(key, number)| Some((key.as_str(), number?)))
    }

    pub(in crate::scene) fn stating<'a>(
        settings: &Settings,
        parameters: impl Iterator<Item = (&'a Parameter, f32)>,
        driven: &[Driven],
    ) -> Self {
        let pending = |parameter: &Parameter, value: f32| {
            let text = match parameter.kind {
                Kind::Number(_) => value.to_value().to_string(),
                Kind::Switch => (value != 0.0).to_string(),
                _ => value.to_string(),
            };
            (parameter.key.clone(), Pending::new(&text))
        };
        Self {
            version: Some(VERSION),
            values: SETTINGS.iter().map(|setting| (setting.key(), setting.value(settings))).collect(),
            parameters: parameters.map(|(parameter, value)| pending(parameter, value)).collect(),
            drives: driven.iter().map(|one| (one.key.clone(), Pending::new(&one.drive.to_string()))).collect(),
            ..Self::default()
        }
    }

    /// The settings, with the declared defaults for those that are not stated.
    pub(in crate::scene) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        for setting in SETTINGS {
            if let Some(value) = self.values.get(&setting.key()) {
                (setting.put)(&mut settings, value);
            }
        }
        settings
    }

    /// Forgets the settings whose keys start with any of these.
    pub(in crate::scene) fn forget(&mut self, prefixes: &[&str]) {
        self.values.retain(|key, _| !prefixes.iter().any(|prefix| key.starts_with(prefix)));
    }

    pub(in crate::scene) fn forget_newer_than(&mut self, version: u8) {
        self.values.retain(|key, _| setting_named(key).is_some_and(|setting| setting.since <= version));
    }

    /// The text, or else the fuel, if either is stated.
    pub(in crate::scene) fn chosen_fuel(&self) -> Option<&str> {
        ["text", "fuel"].into_iter().filter_map(|key| self.values.get(key)?.as_str()).find(|name| !name.is_empty())
    }

    /// A setting's value, even if it may yet turn out to be a parameter's.
    pub(super) fn given(&self, key: &str) -> Option<Value> {
        self.value(key).cloned().or_else(|| Some(self.parameters.get(key)?.text.as_str().into()))
    }

    pub(super) fn pending(&mut self) -> impl Iterator<Item = (&String, &mut Pending)> {
        self.parameters.iter_mut().chain(&mut self.drives)
    }

    fn insert(&mut self, key: &str, text: &str) -> Result<()> {
        let key = normal_key(key);
        match setting_named(&key).filter(|setting| setting.since <= self.version()) {
            Some(setting) => drop(self.values.insert(setting.key(), setting.kind.read(&key, text)?)),
            None => drop(self.parameters.insert(key, Pending::new(text))),
        }
        Ok(())
    }
}

pub(super) fn setting_named(key: &str) -> Option<&'static Setting> {
    SETTINGS.iter().find(|setting| setting.key() == key)
}
