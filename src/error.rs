//! Everything that can go wrong, in words that name the file, the value and the cause.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a scene could not be loaded or drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read, or holds something unusable.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A loader without a disk needs this file. Supply it, and try again.
    #[error("{}: no file of that name was supplied", .0.display())]
    NotSupplied(PathBuf),
    /// A setting was given a value that it cannot take.
    #[error("{key} cannot be `{value}`: {cause}")]
    Value {
        /// The setting.
        key: String,
        /// The value, shortened if it is long.
        value: String,
        /// What the setting takes instead.
        cause: String,
    },
    /// There is no setting or built-in of this name.
    #[error("there is no {kind} named `{name}`{}", if nearest.is_empty() { String::new() } else { format!("; the nearest is `{nearest}`") })]
    Unknown {
        /// What was looked for, such as "preset".
        kind: &'static str,
        /// The name given.
        name: String,
        /// The most similar name that exists; empty if none is close.
        nearest: String,
    },
    /// A user's or an engine shader does not compile.
    #[error("{file}:{line}:{column}: {cause}\n{excerpt}{}{hint}", if hint.is_empty() { "" } else { "\n  help: " })]
    Shader {
        /// The author's file.
        file: String,
        /// The line in that file, from 1.
        line: usize,
        /// The character in that line, from 1.
        column: usize,
        /// The bytes at fault in the file's text, as UTF-8 with `\n` line endings.
        span: Range<usize>,
        /// The compiler's message.
        cause: String,
        /// The line with its number, shortened if it is long, and under it carets that mark the span.
        excerpt: String,
        /// What to write instead; empty if that is not known.
        hint: Box<str>,
    },
    /// There is no usable GPU, or it failed.
    #[error("{0}")]
    Gpu(String),
    /// An export cannot be made as it was asked for.
    #[error("{0}")]
    Export(String),
    /// An export's writer failed.
    #[error("{cause}")]
    Write {
        /// The kind of the writer's error.
        kind: std::io::ErrorKind,
        /// Its message.
        cause: String,
    },
    /// An export's hook asked it to stop.
    #[error("the export was cancelled")]
    Cancelled,
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Write { kind: error.kind(), cause: error.to_string() }
    }
}

impl Error {
    pub(crate) fn file(path: &Path, cause: impl Display) -> Self {
        Self::File { path: path.into(), cause: cause.to_string() }
    }

    pub(crate) fn value(key: &str, value: impl Display, cause: impl Display) -> Self {
        Self::Value { key: key.into(), value: shorten(&value.to_string()), cause: cause.to_string() }
    }

    pub(crate) fn unknown<'a>(kind: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let name = shorten(name);
        Self::Unknown { kind, nearest: nearest(&name, known).unwrap_or_default().into(), name }
    }
}

/// The name that was probably meant: one with a slip in at most every third letter, or a longer one that holds it.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (name, letters) = (name.to_lowercase(), name.chars().count());
    let distance = |other: &str| {
        let other = other.to_lowercase();
        let slips = strsim::osa_distance(&name, &other);
        let holds = letters >= 3 && (other.starts_with(&name) || other.split(['-', '_', ' ']).any(|word| word == name));
        (3 * slips <= letters.max(other.chars().count()) || holds)
            .then(|| (slips, u32::MAX - (1e6 * strsim::jaro_winkler(&name, &other)) as u32))
    };
    known.into_iter().filter_map(|other| Some((distance(other)?, other))).min().map(|(_, other)| other)
}

/// Cuts a user's text to a length that fits in a message.
pub(crate) fn shorten(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
