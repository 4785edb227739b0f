//! Files that appear whole or not at all: each is written beside its place, then renamed into it.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::unfinished;

/// Files that must not be overwritten, with their links followed.
#[derive(Clone, Default)]
pub struct Inputs(HashSet<PathBuf>);

impl Inputs {
    pub fn new(files: &[PathBuf]) -> Self {
        Self(files.iter().filter_map(|file| file.canonicalize().ok()).collect())
    }
}

/// A file that is being written. Dropping it removes it, and leaves any older file as it was.
pub struct Staged {
    temporary: PathBuf,
    destination: PathBuf,
}

impl Staged {
    /// Fails if `path` is one of `inputs`.
    pub fn create(path: &Path, inputs: &Inputs) -> Result<(Self, File)> {
        let destination = destination(path, inputs)?;
        let mut builder = tempfile::Builder::new();
        // Temporary files are private by default, and this one is going to be an ordinary file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut unfinished = unfinished::list();
        let created = builder.prefix(".lieska-").tempfile_in(folder_of(&destination)).and_then(|file| Ok(file.keep()?));
        let (file, temporary) =
            created.map_err(|cause| std::io::Error::from(cause.kind())).with_context(|| cannot_write(path))?;
        unfinished.files.insert(temporary.clone());
        drop(unfinished);
        let staged = Self { temporary, destination };
        if let Ok(older) = staged.destination.metadata() {
            file.set_permissions(older.permissions()).with_context(|| cannot_write(path))?;
        }
        Ok((staged, file))
    }

    pub fn holding(path: &Path, inputs: &Inputs, bytes: &[u8]) -> Result<Self> {
        let (staged, mut file) = Self::create(path, inputs)?;
        file.write_all(bytes).with_context(|| cannot_write(path))?;
        Ok(staged)
    }

    pub fn temporary_path(&self) -> &Path {
        &self.temporary
    }

    pub fn publish(self) -> Result<()> {
        publish(&[self], &[])
    }

    /// If the older file cannot be replaced, as on Windows while a player has it open, the work
    /// is kept under another name.
    fn rename(&self) -> Result<()> {
        let Err(cause) = std::fs::rename(&self.temporary, &self.destination) else { return Ok(()) };
        let (spare, failure) = (unused_beside(&self.destination), cannot_write(&self.destination));
        std::fs::rename(&self.temporary, &spare).with_context(|| failure.clone())?;
        bail!("{failure}: {cause}; the new file is {}", spare.display())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let mut unfinished = unfinished::list();
        std::fs::remove_file(&self.temporary).ok();
        unfinished.files.remove(&self.temporary);
    }
}

/// Puts every file in its place and removes the `outdated`, with no interruption in between.
pub fn publish(files: &[Staged], outdated: &[PathBuf]) -> Result<()> {
    let _uninterrupted = unfinished::list();
    let remove =
        |file: &PathBuf| std::fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display()));
    let outcomes = files.iter().map(Staged::rename).chain(outdated.iter().map(remove));
    let failures: Vec<String> = outcomes.filter_map(Result::err).map(|failure| format!("{failure:#}")).collect();
    if failures.is_empty() { Ok(()) } else { bail!(failures.join("\n")) }
}

/// Where a file at `path` really goes, once links are followed.
fn destination(path: &Path, inputs: &Inputs) -> Result<PathBuf> {
    if !folder_of(path).is_dir() {
        bail!("{}: the folder {} does not exist", cannot_write(path), folder_of(path).display());
    }
    let Ok(existing) = path.canonicalize() else { return Ok(path.into()) };
    if inputs.0.contains(&existing) {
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

/// For `name.ext`, the first of `name-1.ext`, `name-2.ext` and so on that is free.
pub fn unused_beside(path: &Path) -> PathBuf {
    let [stem, extension] = [path.file_stem(), path.extension()].map(|part| part.unwrap_or_default().display());
    let mut names = (1u64..).map(|number| path.with_file_name(format!("{stem}-{number}.{extension}")));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}
