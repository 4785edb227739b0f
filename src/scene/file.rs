//! Reads users' files, within limits.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Error, Result};

/// The limit for presets and shaders, in bytes.
const MAX_SOURCE: u64 = 1 << 20;

/// The bytes of a file of at most `limit` bytes.
pub(super) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let fail = |cause: std::io::Error| Error::file(path, cause);
    let file = File::open(path).map_err(fail)?;
    let stated = file.metadata().map_err(fail)?.len();
    let mut bytes = Vec::new();
    if stated <= limit {
        // A pipe or a device states no length.
        file.take(limit + 1).read_to_end(&mut bytes).map_err(fail)?;
    }
    if stated.max(bytes.len() as u64) > limit {
        return Err(Error::file(path, format!("it is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

/// Fails unless `path` is a plain file in the folder of `owner` or below it. An SVG or a flow may
/// come from a stranger, and must not draw the user's other pictures into one that is published.
pub(super) fn confine(path: &Path, owner: &Path) -> Result<()> {
    let refuse = |cause: &dyn Display| Error::file(owner, format!("it names {}: {cause}", path.display()));
    let folder = Path::new(".").join(owner).with_file_name("").canonicalize().map_err(|cause| refuse(&cause))?;
    match path.canonicalize().map_err(|cause| refuse(&cause))? {
        real if !real.starts_with(folder) => Err(refuse(&"that is outside its folder; copy it in, if you trust it")),
        real if !real.is_file() => Err(refuse(&"that is not a plain file")),
        _ => Ok(()),
    }
}

/// UTF-8, or whatever the byte-order mark says, with one kind of line ending.
pub(super) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// The text of a preset or a shader.
pub(super) fn read_source(path: &Path) -> Result<String> {
    Ok(decode(&read(path, MAX_SOURCE)?))
}

/// The extension in lower case; empty if there is none.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
