//! Where the bytes of a named file come from: memory, or else the disk. Always within limits.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::catalogue::Catalogue;
use super::clip::{Clip, Still};
use super::recipe::Lettering;
use crate::{Error, Result};

/// The limit for presets and shaders, in bytes.
const MAX_SOURCE: u64 = 1 << 20;

#[derive(Clone, Default)]
pub(super) struct Files {
    supplied: HashMap<PathBuf, Arc<[u8]>>,
    pub is_memory_only: bool,
    /// Videos need a decoder that only a shell has.
    pub open_video: Option<fn(&Path) -> Result<Clip>>,
    pub draw_text: Option<DrawText>,
}

pub(super) type DrawText = fn(&Lettering, &[String]) -> Result<Still>;

#[cfg(feature = "files")]
pub(super) trait Stream: io::BufRead + io::Seek {}
#[cfg(feature = "files")]
impl<T: io::BufRead + io::Seek> Stream for T {}

impl Files {
    pub fn supply(&mut self, name: &Path, bytes: Arc<[u8]>) {
        self.supplied.insert(tidy(name), bytes);
    }

    pub fn supplied(&self, name: &Path) -> Option<&[u8]> {
        self.supplied.get(&tidy(name)).map(|bytes| &**bytes)
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.is_supplied(path) || (!self.is_memory_only && path.exists())
    }

    /// The file that a setting's value means. `None` if it is a name or colour stops instead.
    /// A built-in's name wins over a file of that name.
    pub fn named<'a>(&self, value: &'a str, built_ins: Option<Catalogue>, folder: &Path) -> Option<&'a Path> {
        let path = Path::new(value);
        let is_built_in = built_ins.is_some_and(|set| set.names().iter().any(|n| n.eq_ignore_ascii_case(value)));
        let has_extension = path.extension().and_then(|e| e.to_str()).is_some_and(|extension| {
            extension.starts_with(char::is_alphabetic) && extension.chars().all(char::is_alphanumeric)
        });
        (!is_built_in && !value.is_empty() && (has_extension || self.exists(&folder.join(path)))).then_some(path)
    }

    /// The bytes of a file of at most `limit` bytes.
    pub fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        let fail = |cause: io::Error| Error::file(path, cause);
        let (stated, contents): (u64, Box<dyn Read>) = match self.supplied.get(&tidy(path)) {
            Some(bytes) => (bytes.len() as u64, Box::new(&bytes[..])),
            None if self.is_memory_only => return Err(Error::NotSupplied(path.into())),
            None => {
                File::open(path).and_then(|file| Ok((file.metadata()?.len(), Box::new(file) as _))).map_err(fail)?
            }
        };
        let mut bytes = Vec::new();
        if stated <= limit {
            // A pipe or a device states no length.
            contents.take(limit + 1).read_to_end(&mut bytes).map_err(fail)?;
        }
        if stated.max(bytes.len() as u64) > limit {
            return Err(Error::file(path, format!("it is larger than the limit of {} MiB", limit >> 20)));
        }
        Ok(bytes)
    }

    /// A file to read bit by bit. `None` for a pipe, which could not be read twice, or a missing file.
    #[cfg(feature = "files")]
    pub fn stream(&self, path: &Path) -> Option<Box<dyn Stream>> {
        match self.supplied.get(&tidy(path)) {
            Some(bytes) => Some(Box::new(io::Cursor::new(bytes.clone()))),
            None if self.is_memory_only || !path.is_file() => None,
            None => Some(Box::new(io::BufReader::new(File::open(path).ok()?))),
        }
    }

    /// The names of the files in the same folder as `path`.
    #[cfg(feature = "files")]
    pub fn names_beside(&self, path: &Path) -> Vec<String> {
        let folder = tidy(&path.with_file_name(""));
        let on_disk = Path::new(".").join(&folder).read_dir().ok().filter(|_| !self.is_memory_only);
        let on_disk = on_disk.into_iter().flatten().flatten().map(|entry| entry.path());
        let supplied = self.supplied.keys().filter(|other| other.parent() == Some(&folder)).cloned();
        on_disk.chain(supplied).filter_map(|file| Some(file.file_name()?.to_str()?.into())).collect()
    }

    /// The text of a preset or a shader.
    pub fn read_source(&self, path: &Path) -> Result<String> {
        Ok(decode(&self.read(path, MAX_SOURCE)?))
    }

    /// Fails unless `path` is a plain file in the folder of `owner` or below it. An SVG or a flow may
    /// come from a stranger, and must not draw the user's other pictures into one that is published.
    pub fn confine(&self, path: &Path, owner: &Path) -> Result<()> {
        let refuse = |cause: &dyn Display| Error::file(owner, format!("it names {}: {cause}", path.display()));
        let is_in_memory = self.is_supplied(owner);
        let resolve =
            |path: &Path| if is_in_memory { Ok(tidy(path)) } else { Path::new(".").join(path).canonicalize() };
        let folder = resolve(&owner.with_file_name("")).map_err(|cause| refuse(&cause))?;
        match resolve(path).map_err(|cause| refuse(&cause))? {
            real if !real.starts_with(folder) => {
                Err(refuse(&"that is outside its folder; copy it in, if you trust it"))
            }
            // What came from memory has no folder on the disk.
            _ if is_in_memory && !self.is_supplied(path) => Err(refuse(&"no file of that name was supplied")),
            real if !is_in_memory && !real.is_file() => Err(refuse(&"that is not a plain file")),
            _ => Ok(()),
        }
    }

    fn is_supplied(&self, path: &Path) -> bool {
        self.supplied.contains_key(&tidy(path))
    }
}

/// The path without its `.` and `..` steps, by its spelling alone.
pub(super) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for step in path.components().filter(|&step| step != Component::CurDir) {
        if step == Component::ParentDir && tidied.file_name().is_some() {
            tidied.pop();
        } else {
            tidied.push(step);
        }
    }
    tidied
}

/// UTF-8, or whatever the byte-order mark says, with one kind of line ending.
pub(super) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// The extension in lower case; empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
