//! A fire's beginning and end.

use std::time::Duration;

use super::settings::Settings;

/// The time that flames, smoke and sparks get to die after the fuel: at most, and as a share of a short act.
const TAIL: f64 = 1.0;
const TAIL_SHARE: f64 = 0.22;
/// The share of the tail that the hottest flame could last.
const LAST_FLAME: f64 = 0.9;
/// The least share of an act for which all the fuel burns, if it takes time to catch.
const FULL_BLAZE: f64 = 0.15;

/// When a fire catches and goes out. It takes `ignition` seconds to catch, and `burnout` to go out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    /// It is always alight.
    Steady,
    /// It catches at time 0, and nothing is left of it after this long.
    Once(Duration),
    /// It catches at this time.
    Intro(Duration),
    /// It starts to go out at this time.
    Outro(Duration),
}

/// How far an act has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    pub lit: f32,
    pub burnt: f32,
    /// Heat that everything loses in a second, so that the end comes on time however weak the cooling.
    pub quench: f32,
}

impl Act {
    /// The one that the settings ask for.
    pub(crate) fn of(settings: &Settings) -> Self {
        if settings.duration > 0.0 { Self::Once(Duration::from_secs_f32(settings.duration)) } else { Self::Steady }
    }

    /// How long an outro takes to leave nothing.
    pub fn outro_length(settings: &Settings) -> Duration {
        Duration::from_secs_f64(f64::from(settings.burnout) + TAIL)
    }

    /// `lit` and `burnt` can hold it back and hasten it.
    pub(crate) fn progress(self, settings: &Settings, time: Duration) -> Progress {
        let (ignition, burnout) = (f64::from(settings.ignition), f64::from(settings.burnout));
        let (catches, goes_out, haste, tail) = match self {
            Self::Steady => (f64::NEG_INFINITY, f64::INFINITY, 1.0, TAIL),
            Self::Intro(start) => (start.as_secs_f64(), f64::INFINITY, 1.0, TAIL),
            Self::Outro(start) => (f64::NEG_INFINITY, start.as_secs_f64(), 1.0, TAIL),
            Self::Once(length) => {
                let length = length.as_secs_f64().max(1e-3);
                let tail = TAIL.min(TAIL_SHARE * length);
                let blaze = if ignition > 0.0 { FULL_BLAZE } else { 0.0 };
                let haste = ((ignition + burnout) / ((1.0 - blaze) * length - tail)).max(1.0);
                (0.0, length - tail - burnout / haste, haste, tail)
            }
        };
        let time = time.as_secs_f64();
        let share = |start: f64, length: f64| ((time - start) * haste / length.max(1e-9)).clamp(0.0, 1.0) as f32;
        // It adds up to 1 by the time that `dying` is 1, and comes late, to let most flames die by themselves.
        let dying = (time - goes_out - burnout / haste) / (LAST_FLAME * tail);
        let quench = if (0.0..2.0).contains(&dying) { 3.0 * dying * dying / (LAST_FLAME * tail) } else { 0.0 };
        Progress {
            lit: share(catches, ignition).min(settings.lit),
            burnt: share(goes_out, burnout).max(settings.burnt),
            quench: quench as f32,
        }
    }
}
