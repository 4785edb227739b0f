//! `lieska render`: warms a fire up, and sends its frames to a file.

mod gif;
mod lanes;
mod pixels;
mod plan;
mod png;
mod sequence;
mod sheet;
mod timeline;
mod video;

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lieska::{Gpu, Offscreen, Scene};
pub use pixels::Channels;
pub use plan::{MAX_FRAMES, Plan};
pub use png::encode as encode_png;
pub use sheet::Grid;
pub use timeline::Rate;

use crate::cli::{ExportOptions, SceneOptions};
use crate::output::{Staged, cannot_write, publish};
use plan::Format;
use timeline::Player;

/// Two pictures count as the same if no channel differs by more than this.
const UNSEEN: u8 = 2;

/// Compresses one frame. Several threads call it at once.
type Encode = Box<dyn Fn(Vec<u8>) -> Result<Vec<u8>> + Sync>;

/// Takes encoded frames in order.
trait Sink: Send {
    fn write(&mut self, frame: &[u8]) -> Result<()>;
    fn finish(self: Box<Self>) -> Result<Finished>;
}

/// Files that have yet to be published.
#[derive(Default)]
struct Finished {
    files: Vec<Staged>,
    /// What is left of an older export that these replace.
    outdated: Vec<PathBuf>,
    warning: Option<String>,
}

impl From<Vec<Staged>> for Finished {
    fn from(files: Vec<Staged>) -> Self {
        Self { files, ..Self::default() }
    }
}

pub fn run(scene_options: &SceneOptions, options: &ExportOptions) -> Result<()> {
    let scene = scene_options.engine.loader().load(&scene_options.preset()?)?;
    let plan = Plan::new(options, scene.settings(), scene.files().to_vec())?;
    let gpu = Gpu::headless(scene_options.engine.adapter.as_deref())?;
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} frames, {eta} left")?;
    let progress = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
    let report = export(&gpu, scene, &plan, &progress);
    drop(progress);
    crate::say(report?);
    Ok(())
}

/// Returns what to tell the user.
pub fn export(gpu: &Gpu, scene: Scene, plan: &Plan, progress: &ProgressBar) -> Result<String> {
    let started = Instant::now();
    scene.check_fuel(plan.size)?;
    let scene = match (plan.channels, plan.format) {
        (Channels::Grey, _) => scene.showing_heat(),
        (_, Format::Gif) => scene.without_dither(),
        _ => scene,
    };
    // Before any rendering, so that a missing folder or a missing ffmpeg costs no wait.
    let mut sink: Box<dyn Sink> = match plan.format {
        Format::Raw => Box::new(StandardOutput),
        Format::Png | Format::Sequence => Box::new(sequence::Files::new(plan)?),
        Format::Apng => Box::new(png::Animation::create(plan)?),
        Format::Gif => Box::new(gif::Animation::create(plan)?),
        Format::Sheet(grid) => Box::new(sheet::Sheet::create(plan, grid)?),
        Format::Video(codec) => Box::new(video::Ffmpeg::start(plan, codec)?),
    };

    progress.set_length(plan.timeline.frames.into());
    progress.set_message("warming up");
    let screen = Offscreen::new(gpu, scene.clone(), plan.size, plan.channels == Channels::Rgba)?;
    let mut player = Player::warmed_up(screen, plan.timeline)?;
    let first = player.next_picture()?;
    lanes::check_memory(plan)?;
    let first = first.wait()?;

    progress.set_message("rendering");
    progress.reset_eta();
    let (size, channels, convert) = (plan.size, plan.channels, pixels::Converter::new(plan, &scene));
    let compress: Encode = match plan.format {
        Format::Png | Format::Sequence => Box::new(move |pixels| png::encode(&pixels, size, channels)),
        Format::Apng => Box::new(move |pixels| png::image_data(&pixels, size, channels)),
        Format::Gif => gif::encoder(plan, &scene, &convert.apply(first.clone())),
        Format::Raw | Format::Sheet(_) | Format::Video(_) => Box::new(Ok),
    };
    let kept_first = plan.timeline.is_loop.then(|| first.clone());
    let write = |frame: &[u8]| {
        progress.inc(1);
        sink.write(frame).with_context(|| cannot_write(&plan.path))
    };
    let is_lit = AtomicBool::new(false);
    let cold = scene.palette().premultiplied(channels == Channels::Rgba, scene.settings().palette_stepped)[0];
    let encode = |pixels: Vec<u8>| {
        let shows = |pixel: &[u8]| timeline::difference(&pixel[..3], &cold) > UNSEEN;
        if !is_lit.load(Ordering::Relaxed) && pixels.chunks(4).any(shows) {
            is_lit.store(true, Ordering::Relaxed);
        }
        compress(convert.apply(pixels))
    };
    lanes::run(plan, first, || player.next_picture(), encode, write)?;

    let jump = match kept_first {
        Some(first) => timeline::difference(&first, &player.next_picture()?.wait()?),
        None => 0,
    };
    let finished = sink.finish().with_context(|| cannot_write(&plan.path))?;
    publish(&finished.files, &finished.outdated)?;

    let complaint = finished.warning.map(|warning| format!("warning: {warning}\n")).unwrap_or_default();
    let warning = if !is_lit.into_inner() {
        format!("warning: no flame shows, because {}\n", scene.why_dark(plan.size))
    } else if jump > UNSEEN {
        let remedy = if plan.timeline.warmup_is_given { "a longer --warmup" } else { "more cooling" };
        format!("warning: this fire never settles, so the loop jumps by up to {jump}/255; try {remedy}\n")
    } else if player.was_calmed {
        "note: this fire settles into a loop only without buoyancy and pinch, so they were left out\n".into()
    } else {
        String::new()
    };
    Ok(format!("{complaint}{warning}wrote {plan} in {:.1} s", started.elapsed().as_secs_f32()))
}

struct StandardOutput;

impl Sink for StandardOutput {
    fn write(&mut self, frame: &[u8]) -> Result<()> {
        Ok(std::io::stdout().write_all(frame)?)
    }

    fn finish(self: Box<Self>) -> Result<Finished> {
        std::io::stdout().flush()?;
        Ok(Finished::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_export_that_loses_its_gpu_fails_and_leaves_no_file() {
        let (folder, gpu) = (tempfile::tempdir().unwrap(), Gpu::headless(None).unwrap());
        let scene = Scene::load(&lieska::Preset::parse("size = '64x64'").unwrap()).unwrap();
        let options =
            ExportOptions { output: folder.path().join("a.apng"), frames: Some(MAX_FRAMES), ..Default::default() };
        let (plan, progress) = (Plan::new(&options, scene.settings(), Vec::new()).unwrap(), ProgressBar::hidden());
        let error = std::thread::scope(|scope| {
            let running = scope.spawn(|| export(&gpu, scene, &plan, &progress));
            while progress.position() < 5 && !running.is_finished() {
                std::thread::yield_now();
            }
            gpu.device.destroy();
            running.join().unwrap().unwrap_err()
        });
        assert!(format!("{error:#}").contains("GPU") && folder.path().read_dir().unwrap().count() == 0, "{error:#}");
    }
}
