//! `lieska render`: warms a fire up, and sends its frames to a file.

mod gif;
mod lanes;
mod pixels;
mod plan;
mod png;
mod sheet;
mod timeline;
mod video;

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lieska::{Gpu, Offscreen, Scene};
pub use pixels::Channels;
pub use plan::{MAX_FRAMES, Plan};
pub use png::encode as encode_png;
pub use sheet::Grid;
pub use timeline::Rate;

use crate::cli::{ExportOptions, SceneOptions};
use crate::output::{Staged, cannot_write};
use plan::Format;
use timeline::Player;

/// Two pictures count as the same if no channel differs by more than this.
const LOOP_TOLERANCE: u8 = 2;

static IS_CANCELLED: AtomicBool = AtomicBool::new(false);

/// Compresses one frame. Several threads call it at once.
type Encode = Box<dyn Fn(Vec<u8>) -> Result<Vec<u8>> + Sync>;

/// Takes encoded frames in order.
trait Sink: Send {
    fn write(&mut self, frame: &[u8]) -> Result<()>;
    /// The finished files, which have yet to be published.
    fn finish(self: Box<Self>) -> Result<Vec<Staged>>;
}

pub fn run(scene_options: &SceneOptions, options: &ExportOptions) -> Result<()> {
    let scene = scene_options.engine.loader().load(&scene_options.preset()?)?;
    let plan = Plan::new(options, scene.settings(), scene.files().to_vec())?;
    // Raw output leaves nothing to clean up, and may be stuck in a write that only a signal ends.
    if plan.format != Format::Raw {
        ctrlc::set_handler(cancel)?;
    }
    let gpu = Gpu::headless(scene_options.engine.adapter.as_deref())?;
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} frames, {eta} left")?;
    let progress = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
    let report = export(&gpu, scene, &plan, &progress);
    drop(progress);
    crate::say(report?);
    Ok(())
}

/// Makes every running export stop, and remove what it has written.
pub fn cancel() {
    IS_CANCELLED.store(true, Ordering::Relaxed);
}

fn check_cancelled() -> Result<()> {
    if IS_CANCELLED.load(Ordering::Relaxed) {
        bail!("interrupted, so nothing was written");
    }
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
        Format::Png | Format::Sequence => Box::new(png::Files::new(plan)?),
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
    let outcome = lanes::run(plan, first, || player.next_picture(), |pixels| compress(convert.apply(pixels)), write);
    // Ctrl-C reaches ffmpeg too, and its complaint is not the cause.
    check_cancelled().and(outcome)?;

    let jump = match kept_first {
        Some(first) => timeline::difference(&first, &player.next_picture()?.wait()?),
        None => 0,
    };
    let files = sink.finish().with_context(|| cannot_write(&plan.path));
    check_cancelled().and(files)?.into_iter().try_for_each(Staged::publish)?;

    let warning = if jump > LOOP_TOLERANCE {
        let remedy = if plan.timeline.warmup_is_given { "a longer --warmup" } else { "more cooling" };
        format!("warning: this fire never settles, so the loop jumps by up to {jump}/255; try {remedy}\n")
    } else if player.was_calmed {
        "note: this fire settles into a loop only without buoyancy and pinch, so they were left out\n".into()
    } else {
        String::new()
    };
    Ok(format!("{warning}wrote {plan} in {:.1} s", started.elapsed().as_secs_f32()))
}

struct StandardOutput;

impl Sink for StandardOutput {
    fn write(&mut self, frame: &[u8]) -> Result<()> {
        Ok(std::io::stdout().write_all(frame)?)
    }

    fn finish(self: Box<Self>) -> Result<Vec<Staged>> {
        std::io::stdout().flush()?;
        Ok(Vec::new())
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
