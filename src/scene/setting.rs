//! What a setting is: its kind, its values, and the macros that declare one.

use std::ops::RangeInclusive;

pub use toml::Value;

use super::{Catalogue, Settings, Size};
use crate::{Error, Result};

/// The longest text, in characters, that any setting takes.
const MAX_TEXT: usize = 10_000;

/// The values that a setting takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A number in a range.
    Number(RangeInclusive<f64>),
    /// A whole number in a range.
    Whole(RangeInclusive<i64>),
    /// True or false.
    Switch,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A [`Size`].
    Size,
    /// Any text.
    Text,
    /// A file's path, or a name: from this catalogue, if there is one.
    Source(Option<Catalogue>),
}

/// The one declaration of a setting. Presets, `--set`, the panel and the reference follow from it.
#[derive(Debug)]
pub struct Setting {
    pub(super) field: &'static str,
    /// The heading that it stands under.
    pub group: &'static str,
    /// The values that it takes.
    pub kind: Kind,
    /// The unit of its value; empty for a factor or a word.
    pub unit: &'static str,
    pub(super) help: &'static str,
    pub(super) get: fn(&Settings) -> Value,
    pub(super) put: fn(&mut Settings, &Value),
}

impl Setting {
    /// Its name in presets and after `--set`.
    pub fn key(&self) -> String {
        self.field.replace('_', "-")
    }

    /// What it does, in a sentence or two.
    pub fn help(&self) -> &'static str {
        self.help.trim()
    }

    /// Its value in `settings`.
    pub fn value(&self, settings: &Settings) -> Value {
        (self.get)(settings)
    }
}

impl Kind {
    /// The values in words, such as "a number from 0 to 1".
    pub fn describe(&self) -> String {
        match self {
            Self::Number(range) => format!("a number from {} to {}", range.start(), range.end()),
            Self::Whole(range) => format!("a whole number from {} to {}", range.start(), range.end()),
            Self::Switch => "true or false".into(),
            Self::Choice(words) => format!("one of {}", words.join(", ")),
            Self::Size => "WIDTHxHEIGHT, 720p, 1080p, 1440p, 4k or 8k".into(),
            Self::Text => "text".into(),
            Self::Source(_) => "a name or a file".into(),
        }
    }

    /// Reads a value as it is typed after `--set`.
    pub(super) fn read(&self, key: &str, text: &str) -> Result<Value> {
        let word = text.trim().to_lowercase();
        let value = match self {
            Self::Number(range) => word.parse().ok().filter(|n| range.contains(n)).map(Value::Float),
            Self::Whole(range) => word.parse().ok().filter(|n| range.contains(n)).map(Value::Integer),
            Self::Switch => match word.as_str() {
                "true" | "on" | "yes" | "1" => Some(true.into()),
                "false" | "off" | "no" | "0" => Some(false.into()),
                _ => None,
            },
            Self::Choice(words) if !words.contains(&word.as_str()) => {
                let nearest = Error::unknown("choice", text, words.iter().copied());
                return Err(Error::value(key, text, format!("it is {}; {nearest}", self.describe())));
            }
            Self::Choice(_) => Some(word.into()),
            Self::Size => Some(text.parse::<Size>()?.to_string().into()),
            Self::Text | Self::Source(_) if text.chars().count() > MAX_TEXT => {
                return Err(Error::value(key, text, format!("the limit is {MAX_TEXT} characters")));
            }
            Self::Text | Self::Source(_) => Some(text.into()),
        };
        value.ok_or_else(|| Error::value(key, text, format!("it is {}", self.describe())))
    }
}

/// A type that a field of [`Settings`] can have. `from_value` only sees what [`Kind::read`] let by.
pub(super) trait Field: Sized {
    fn to_value(&self) -> Value;
    fn from_value(value: &Value) -> Option<Self>;
}

impl Field for f32 {
    fn to_value(&self) -> Value {
        // By way of text, so that 0.1 is saved as 0.1 and not as 0.10000000149.
        Value::Float(self.to_string().parse().unwrap_or_default())
    }
    fn from_value(value: &Value) -> Option<Self> {
        value.as_float().map(|number| number as f32)
    }
}

impl Field for u32 {
    fn to_value(&self) -> Value {
        (*self).into()
    }
    fn from_value(value: &Value) -> Option<Self> {
        value.as_integer()?.try_into().ok()
    }
}

impl Field for bool {
    fn to_value(&self) -> Value {
        (*self).into()
    }
    fn from_value(value: &Value) -> Option<Self> {
        value.as_bool()
    }
}

/// Makes fields of types that are stored as their text.
macro_rules! text_fields {
    ($($name:ty),*) => {$(
        impl $crate::scene::setting::Field for $name {
            fn to_value(&self) -> $crate::Value {
                self.to_string().into()
            }
            fn from_value(value: &$crate::Value) -> Option<Self> {
                value.as_str()?.parse().ok()
            }
        }
    )*};
}
text_fields!(String, Size);

/// Declares enums whose variants are a setting's choices.
macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[derive(strum::Display, strum::EnumString, strum::VariantNames)]
        #[strum(serialize_all = "kebab-case")]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }
        $crate::scene::setting::text_fields!($name);
    )*};
}

/// Declares [`Settings`], its defaults and the table [`super::SETTINGS`] from one list.
macro_rules! settings {
    ($($group:literal { $(
        $(#[doc = $help:literal])+
        $field:ident: $type:ty = $default:expr, $kind:expr, $unit:literal;
    )* })*) => {
        /// The value of every setting. Change them through a [`Preset`](crate::Preset).
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Settings { $($($(#[doc = $help])+ pub $field: $type,)*)* }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($($field: $default,)*)* }
            }
        }

        /// Every setting, in the order of the panel and the reference page.
        pub static SETTINGS: &[Setting] = &[$($(Setting {
            field: stringify!($field),
            group: $group,
            kind: $kind,
            unit: $unit,
            help: concat!($($help),+),
            get: |settings| settings.$field.to_value(),
            put: |settings, value| {
                if let Some(value) = Field::from_value(value) {
                    settings.$field = value;
                }
            },
        },)*)*];
    };
}

pub(super) use {choices, settings, text_fields};
