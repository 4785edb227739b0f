//! The files that the window writes. Each function returns what to tell the user.

use std::path::Path;
use std::thread::JoinHandle;

use anyhow::Result;
use indicatif::ProgressBar;
use lieska::export::{Channels, encode_png};
use lieska::{Camera, Fire, Gpu, Scene, Size};

use crate::cli::ExportOptions;
use crate::output::{Inputs, Staged, folder_of, unused_beside};
use crate::render::{self, Plan};

pub struct LoopChoice {
    pub extension: &'static str,
    pub seconds: f64,
    pub alpha: bool,
}

/// An export on a thread of its own.
pub struct RunningExport {
    pub thread: JoinHandle<()>,
    pub progress: ProgressBar,
}

pub fn screenshot(gpu: &Gpu, fire: &mut Fire) -> Result<String> {
    let (picture, size) = (Camera::new(gpu).shoot(fire)?.wait()?, fire.size());
    let path = unused_beside(Path::new("lieska.png"));
    Staged::holding(&path, &Inputs::default(), &encode_png(&picture, size, Channels::Premultiplied)?)?.publish()?;
    Ok(format!("wrote {}: {size}", path.display()))
}

pub fn preset(scene: &Scene, size: Size, path: &Path) -> Result<String> {
    let mut preset = scene.to_preset();
    if !scene.has_boxes_in_pixels() {
        preset.set("size", &size.to_string())?;
    }
    Staged::holding(path, &Inputs::new(&preset.files()), preset.to_toml(folder_of(path)).as_bytes())?.publish()?;
    Ok(format!("wrote {}", path.display()))
}

pub fn start_loop(
    gpu: &Gpu,
    scene: &Scene,
    size: Size,
    choice: &LoopChoice,
    report: impl FnOnce(Result<String>) + Send + 'static,
) -> Result<RunningExport> {
    let (output, seconds) =
        (unused_beside(&Path::new("lieska").with_extension(choice.extension)), Some(choice.seconds));
    // A fire that plays once is exported as it plays.
    let (looping, seconds) = if scene.settings().duration > 0.0 { (false, None) } else { (true, seconds) };
    let options = ExportOptions { output, seconds, looping, alpha: choice.alpha, ..Default::default() };
    let (plan, progress) = (Plan::new(&options, scene, size)?, ProgressBar::hidden());
    let (gpu, scene, shared) = (gpu.clone(), scene.clone(), progress.clone());
    Ok(RunningExport {
        thread: std::thread::spawn(move || report(render::export(&gpu, scene, &plan, &shared))),
        progress,
    })
}
