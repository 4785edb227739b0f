//! The kinds of value that a setting or a parameter takes.

use std::ops::RangeInclusive;

pub use toml::Value;

use super::catalogue::Catalogue;
use super::rectangle::Rectangle;
use super::size::Size;
use super::strokes::{self, MAX_STROKES_BYTES};
use crate::error::nearest;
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
    /// A [`Rectangle`].
    Rectangle,
    /// A CSS colour, or nothing.
    Colour,
    /// Brush strokes.
    Strokes,
    /// Any text.
    Text,
    /// A file's path, or a name: from this catalogue, if there is one.
    Source(Option<Catalogue>),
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
            Self::Rectangle => "x,y,width,height, or nothing".into(),
            Self::Colour => "a CSS colour, or nothing".into(),
            Self::Strokes => "strokes, as in `paint 0.02 0,0 0.3,0.1; douse 0.05 0,0`".into(),
            Self::Text => "text".into(),
            Self::Source(_) => "a name or a file".into(),
        }
    }

    /// The value that a dial's number stands for. Fails if it is out of range.
    pub(super) fn dialled(&self, key: impl FnOnce() -> String, number: f32) -> Result<Value> {
        let whole = number.round() as i64;
        match self {
            Self::Number(range) if (*range.start() as f32..=*range.end() as f32).contains(&number) => Ok(number.into()),
            Self::Whole(range) if number.is_finite() && range.contains(&whole) => Ok(whole.into()),
            Self::Switch if (0.0..=1.0).contains(&number) => Ok((whole == 1).into()),
            _ => Err(Error::value(&key(), number, format!("it is {}", self.describe()))),
        }
    }

    /// The value at this share of a fader's travel. `None` if the values stand in no row.
    pub(crate) fn faded(&self, share: f32) -> Option<Value> {
        let share = f64::from(share.clamp(0.0, 1.0));
        let between = |low: f64, high: f64| (low + share * (high - low)).clamp(low, high);
        let among = |names: &[&str]| names[between(0.0, (names.len() - 1) as f64).round() as usize].into();
        Some(match self {
            Self::Number(range) => between(*range.start(), *range.end()).into(),
            Self::Whole(range) => (between(*range.start() as f64, *range.end() as f64).round() as i64).into(),
            Self::Switch => (share >= 0.5).into(),
            Self::Choice(words) => among(words),
            Self::Source(Some(built_ins)) => among(&built_ins.names()),
            _ => return None,
        })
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
                let meant = nearest(&word, words.iter().copied()).map(|meant| format!("; the nearest is `{meant}`"));
                return Err(Error::value(key, text, format!("it is {}{}", self.describe(), meant.unwrap_or_default())));
            }
            Self::Choice(_) => Some(word.into()),
            Self::Size => Some(text.parse::<Size>()?.to_string().into()),
            Self::Rectangle => {
                Some(word.parse::<Rectangle>().map_err(|cause| Error::value(key, text, cause))?.to_string().into())
            }
            Self::Colour => (word.is_empty() || colorgrad::Color::from_html(&word).is_ok()).then(|| word.into()),
            Self::Strokes if text.len() > MAX_STROKES_BYTES => {
                return Err(Error::value(key, text, format!("the limit is {MAX_STROKES_BYTES} bytes")));
            }
            Self::Strokes => {
                strokes::read(text)
                    .map_err(|stroke| Error::value(key, stroke, format!("they are {}", self.describe())))?;
                Some(text.into())
            }
            Self::Text | Self::Source(_) if text.chars().count() > MAX_TEXT => {
                return Err(Error::value(key, text, format!("the limit is {MAX_TEXT} characters")));
            }
            Self::Text | Self::Source(_) => Some(text.into()),
        };
        value.ok_or_else(|| Error::value(key, text, format!("it is {}", self.describe())))
    }
}

/// A number, a whole number or a switch, as a dial takes it.
pub(super) fn as_number(value: &Value) -> Option<f32> {
    match *value {
        Value::Float(number) => Some(number as f32),
        Value::Integer(whole) => Some(whole as f32),
        Value::Boolean(is_on) => Some(is_on.into()),
        _ => None,
    }
}

/// A type that a setting can have. `from_value` only sees what [`Kind::read`] let by.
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
        impl $crate::scene::kind::Field for $name {
            fn to_value(&self) -> $crate::Value {
                self.to_string().into()
            }
            fn from_value(value: &$crate::Value) -> Option<Self> {
                value.as_str()?.parse().ok()
            }
        }
    )*};
}
text_fields!(String, Size, Rectangle);

/// Keys ignore letter case, and take `_` for `-`.
pub(crate) fn normal_key(key: &str) -> String {
    key.trim().to_lowercase().replace('_', "-")
}

pub(super) use text_fields;
