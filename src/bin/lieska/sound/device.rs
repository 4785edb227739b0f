//! What all systems' sound devices have in common.

use std::time::Duration;

/// Samples a second, of all that is decoded or played.
pub const RATE: u32 = 48_000;
/// A device that has not answered for this long is opened anew.
pub const PATIENCE: Duration = Duration::from_secs(1);

/// Something to listen to.
#[derive(Clone, PartialEq)]
pub struct Device {
    pub name: String,
    pub about: String,
    /// The system's own name for it.
    pub id: String,
}

impl Device {
    /// The two names that follow the system's own choices, and then the `others`.
    pub fn listed(system: Option<String>, mic: Option<String>, others: impl Iterator<Item = Self>) -> Vec<Self> {
        let usual = [("system", "What the computer is playing", system), ("mic", "The default input", mic)];
        let usual = usual
            .into_iter()
            .filter_map(|(name, about, id)| Some(Self { name: name.into(), about: about.into(), id: id? }));
        usual.chain(others).collect()
    }

    /// By its name, or by a part of its name or description that no other has.
    pub fn find(mut devices: Vec<Self>, wanted: &str) -> Option<Self> {
        let wanted = if wanted.eq_ignore_ascii_case("default") { "mic".into() } else { wanted.to_lowercase() };
        if let Some(named) = devices.iter().find(|device| device.name.to_lowercase() == wanted) {
            return Some(named.clone());
        }
        devices.retain(|device| [&device.name, &device.about].iter().any(|text| text.to_lowercase().contains(&wanted)));
        devices.pop().filter(|_| devices.is_empty())
    }
}
