//! The user's own folder: saved presets, copies of shaders, and work that was never saved.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use lieska::{Catalogue, Scene};

use crate::output::{Inputs, Staged, cannot_write, extension, folder_of};

/// How many earlier runs' unsaved work is kept.
const KEPT_RUNS: usize = 10;

/// Each run of the window has its own file for unsaved work, and holds a lock beside it while it lasts.
pub struct Shelf {
    home: PathBuf,
    run: String,
    lock: Option<File>,
}

impl Shelf {
    pub fn new() -> Self {
        let config = etcetera::base_strategy::choose_native_strategy().map(|folders| folders.config_dir());
        let started = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        Self {
            home: config.unwrap_or_default().join("lieska"),
            run: format!("{started}-{}", std::process::id()),
            lock: None,
        }
    }

    pub fn presets(&self) -> Vec<PathBuf> {
        self.listed("presets")
    }

    /// What opens the built-in or the saved preset of this name.
    pub fn known_preset(&self, name: &str) -> Option<String> {
        let is_named = |file: &PathBuf| {
            file.file_stem().is_some_and(|stem| stem.to_string_lossy().to_lowercase() == name.to_lowercase())
        };
        let built_in = Catalogue::Presets.text(name).ok().map(|_| name.to_lowercase());
        built_in.or_else(|| Some(self.presets().into_iter().find(is_named)?.display().to_string()))
    }

    /// A place for a new file, whose folder is made if need be.
    pub fn place(&self, folder: &str, name: &str) -> Result<PathBuf> {
        let path = self.home.join(folder).join(name);
        std::fs::create_dir_all(self.home.join(folder)).with_context(|| cannot_write(&path))?;
        Ok(path)
    }

    /// The newest work that a run left unsaved when it ended.
    pub fn left_over(&self) -> Option<PathBuf> {
        let has_ended =
            |file: &PathBuf| !File::open(file.with_extension("lock")).is_ok_and(|lock| lock.try_lock().is_err());
        let mut files: Vec<PathBuf> = self.listed("unsaved").into_iter().filter(has_ended).collect();
        files.iter().rev().skip(KEPT_RUNS).for_each(|file| discard(file));
        files.pop()
    }

    pub fn keep_unsaved(&mut self, scene: &Scene) -> Result<()> {
        let path = self.place("unsaved", &format!("{}.toml", self.run))?;
        if self.lock.is_none() {
            // Where files cannot be locked, another window would only offer this work too early.
            self.lock = File::create(path.with_extension("lock")).ok().filter(|lock| lock.try_lock().is_ok());
        }
        save(scene, &path)
    }

    pub fn forget_unsaved(&mut self) {
        self.lock = None;
        discard(&self.home.join("unsaved").join(format!("{}.toml", self.run)));
    }

    fn listed(&self, folder: &str) -> Vec<PathBuf> {
        let files = self.home.join(folder).read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<PathBuf> = files.filter(|file| extension(file) == "toml").collect();
        files.sort();
        files
    }
}

pub fn save(scene: &Scene, path: &Path) -> Result<()> {
    let preset = scene.to_preset();
    Staged::holding(path, &Inputs::new(&preset.files()), preset.to_toml(folder_of(path)).as_bytes())?.publish()
}

/// Removes a run's unsaved work. If it is gone already, so much the better.
pub fn discard(file: &Path) {
    for file in [file, &file.with_extension("lock")] {
        std::fs::remove_file(file).ok();
    }
}
