//! The names of a numbered sequence of files.

use std::path::{Path, PathBuf};

/// A file name with `%d` or `%04d` in it.
#[derive(Clone, Debug)]
pub struct Numbered {
    path: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl Numbered {
    /// `None` for an ordinary name, such as `100%done.png` or `fire%203d.png` from a URL.
    pub fn of(path: &Path) -> Option<Self> {
        let (before, rest) = path.file_name()?.to_str()?.rsplit_once('%')?;
        let (width, after) = rest.split_once('d').filter(|(_, after)| !after.starts_with(char::is_alphabetic))?;
        let digits = match width.as_bytes() {
            [] => 0,
            [b'0'..=b'9'] | [b'0', b'0'..=b'9'] | [b'0', b'0' | b'1', b'0'..=b'9'] => width.parse().ok()?,
            _ => return None,
        };
        Some(Self { path: path.into(), before: before.into(), digits, after: after.into() })
    }

    /// The name with its `%`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file with this number.
    pub fn path_of(&self, frame: u32) -> PathBuf {
        self.path.with_file_name(format!("{}{frame:02$}{}", self.before, self.after, self.digits))
    }

    /// The number in a file's name, if it is one of these.
    pub fn frame_named(&self, name: &str) -> Option<u32> {
        let frame = name.strip_prefix(&self.before)?.strip_suffix(&self.after)?.parse().ok()?;
        (self.path_of(frame).file_name()? == name).then_some(frame)
    }
}
