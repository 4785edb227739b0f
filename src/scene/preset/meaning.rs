//! What a preset's keys mean, once the parameters of its shaders are known.

use super::chosen::{Preset, setting_named};
use crate::scene::drive::{Driven, Driver};
use crate::scene::parameter::Parameter;
use crate::scene::role::Role;
use crate::scene::settings::{Dial, SETTINGS, Setting};
use crate::{Error, Result};

impl Preset {
    /// Drops the parameters that are not `declared`, and brings the rest into their ranges.
    pub(in crate::scene) fn fit_to(&mut self, declared: &[Parameter]) {
        let parameter = |key: &str| keyed(declared, key).or_else(|| named(declared, key));
        self.parameters.retain(|key, pending| match parameter(key) {
            Some(parameter) => parameter.nearest(&pending.text).map(|text| pending.text = text).is_some(),
            None => setting_named(key).is_some(),
        });
        self.drives.retain(|key, _| parameter(key).is_some() || setting_named(key).is_some());
    }

    /// Settles what its keys from later versions mean. One that a flow has a parameter for still
    /// means that parameter, and any other the setting.
    pub(in crate::scene) fn decided(mut self, declared: &[Parameter]) -> Result<Self> {
        for setting in SETTINGS {
            let Some((key, pending)) = self.parameters.remove_entry(&setting.key()) else { continue };
            if let Some(parameter) = named(declared, &key) {
                self.parameters.entry(parameter.key.clone()).or_insert(pending);
            } else if !pending.is_overruled {
                let value = setting.kind.read(&key, &pending.text).map_err(|cause| pending.locate(cause))?;
                self.values.insert(key, value);
            }
        }
        self.parameters.retain(|key, pending| !pending.is_orphan(keyed(declared, key)));
        Ok(self)
    }

    /// The value of each of `declared`, in order.
    pub(crate) fn parameter_values(&self, declared: &[Parameter]) -> Result<Vec<f32>> {
        let mut values: Vec<f32> = declared.iter().map(|parameter| parameter.default).collect();
        for (key, pending) in &self.clone().decided(declared)?.parameters {
            let locate = |cause: Error| pending.locate(cause);
            let index = index_of(declared, key).map_err(locate)?;
            values[index] = declared[index].read(&pending.text).map_err(locate)?;
        }
        Ok(values)
    }

    /// Its keyframes and reactions, with their keys read as a preset of `version` reads them.
    pub(in crate::scene) fn driven(&self, declared: &[Parameter], version: u8) -> Result<Vec<Driven>> {
        let driven = |key: &str, text: &str| {
            let is_newer = setting_named(key).is_some_and(|setting| setting.since > version);
            let key = named(declared, key).filter(|_| is_newer).map_or(key, |parameter| &parameter.key);
            let (dial, kind) = match setting_named(key) {
                Some(setting) => (setting.dial(), &setting.kind),
                None => index_of(declared, key).map(|index| (Some(Dial::Parameter(index)), &declared[index].kind))?,
            };
            let dial =
                dial.ok_or_else(|| Error::value(key, text, "only a number that is live can be animated or react"))?;
            let drive = Driver::of(text).read(key, text)?;
            drive.values().into_iter().try_for_each(|value| kind.dialled(|| key.into(), value).map(drop))?;
            Ok(Driven { key: key.into(), dial, drive, last: None })
        };
        let current = self.drives.iter().filter(|(key, pending)| !pending.is_orphan(keyed(declared, key)));
        current.map(|(key, pending)| driven(key, &pending.text).map_err(|cause| pending.locate(cause))).collect()
    }
}

fn keyed<'a>(declared: &'a [Parameter], key: &str) -> Option<&'a Parameter> {
    declared.iter().find(|parameter| parameter.key == key)
}

/// The flow's parameter that would have this key, had no setting that name.
fn named<'a>(declared: &'a [Parameter], key: &str) -> Option<&'a Parameter> {
    declared.iter().find(|parameter| parameter.role == Role::Flow && parameter.is_named(key))
}

fn index_of(declared: &[Parameter], key: &str) -> Result<usize> {
    declared.iter().position(|parameter| parameter.key == key).ok_or_else(|| {
        let settings: Vec<String> = SETTINGS.iter().map(Setting::key).collect();
        let known = settings.iter().chain(declared.iter().map(|parameter| &parameter.key));
        Error::unknown("setting", key, known.map(String::as_str))
    })
}
