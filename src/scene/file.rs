//! Reads users' files, within limits.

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
