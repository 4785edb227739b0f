//! Files that appear whole or not at all: each is written beside its place, then renamed into it.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::TempPath;

/// A file that is being written. Dropping it removes it, and leaves any older file as it was.
pub struct Staged {
    temporary: TempPath,
    destination: PathBuf,
}

impl Staged {
    /// Fails if `path` is one of `inputs`.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<(Self, File)> {
        let destination = destination(path, inputs)?;
        let mut builder = tempfile::Builder::new();
        // Temporary files are private by default, and this one is going to be an ordinary file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let created = builder.prefix(".lieska-").tempfile_in(folder_of(&destination));
        let (file, temporary) = created
            .map_err(|cause| std::io::Error::from(cause.kind()))
            .with_context(|| cannot_write(path))?
            .into_parts();
        if let Ok(older) = destination.metadata() {
            file.set_permissions(older.permissions()).with_context(|| cannot_write(path))?;
        }
        Ok((Self { temporary, destination }, file))
    }

    pub fn holding(path: &Path, inputs: &[PathBuf], bytes: &[u8]) -> Result<Self> {
        let (staged, mut file) = Self::create(path, inputs)?;
        file.write_all(bytes).with_context(|| cannot_write(path))?;
        Ok(staged)
    }

    pub fn temporary_path(&self) -> &Path {
        &self.temporary
    }

    pub fn publish(self) -> Result<()> {
        let Self { temporary, destination } = self;
        temporary.persist(&destination).map_err(|failure| failure.error).with_context(|| cannot_write(&destination))
    }
}

/// Where a file at `path` really goes, once links are followed.
fn destination(path: &Path, inputs: &[PathBuf]) -> Result<PathBuf> {
    if !folder_of(path).is_dir() {
        bail!("{}: the folder {} does not exist", cannot_write(path), folder_of(path).display());
    }
    let Ok(existing) = path.canonicalize() else { return Ok(path.into()) };
    if inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == existing)) {
        bail!("{}: it is one of this command's inputs", cannot_write(path));
    }
    if !existing.metadata().is_ok_and(|older| older.is_file() && !older.permissions().readonly()) {
        bail!("{}: it is read-only, or not a plain file", cannot_write(path));
    }
    Ok(existing)
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// In lower case; empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The first of `lieska-1.EXT`, `lieska-2.EXT` and so on that is free in the working directory.
pub fn unused_name(extension: &str) -> PathBuf {
    let mut names = (1u64..).map(|number| PathBuf::from(format!("lieska-{number}.{extension}")));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}
