//! Runs an export, shows its progress and says how it went.

use std::time::Instant;

use anyhow::{Context, Result, bail};
use bytesize::ByteSize;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lieska::export::{Moment, Report};
use lieska::{Fire, Gpu, Scene};

use super::budget::Budget;
use super::destination::Destination;
use super::plan::Plan;
use crate::cli::{ExportOptions, SceneOptions};
use crate::output::cannot_write;
use crate::report::say;

pub fn run(scene_options: &SceneOptions, options: &ExportOptions) -> Result<()> {
    if let Some(name) = scene_options.sound_device() {
        bail!("{name}: there is no such file; only the window and `lieska stream` can listen to a device");
    }
    let (.., scene) = scene_options.load(options.fps)?;
    let plan = Plan::new(options, &scene, scene.settings().size)?;
    // Drawing the fuel takes about as long as opening a GPU.
    let fitting = std::thread::spawn(move || scene.fitted_to(plan.export.size, None));
    let gpu = Gpu::headless(scene_options.engine.adapter.as_deref())?;
    let scene = fitting.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} frames, {eta} left")?;
    let progress = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
    let report = export(&gpu, scene, &plan, &progress);
    drop(progress);
    say(report?);
    Ok(())
}

/// Returns what to tell the user. Abandoning `progress` cancels it.
pub fn export(gpu: &Gpu, scene: Scene, plan: &Plan, progress: &ProgressBar) -> Result<String> {
    if plan.is_in_parts {
        return in_parts(gpu, scene, plan, progress);
    }
    let (destination, told) = match plan.budget {
        Some(budget) => within(budget, gpu, &scene, plan.clone(), progress)?,
        None => write(gpu, scene, plan, progress)?,
    };
    Ok(destination.publish(plan)?.into_iter().chain(told).collect::<Vec<_>>().join("\n"))
}

/// Writes it again and again, with less each time, until it fits.
fn within(
    budget: Budget,
    gpu: &Gpu,
    scene: &Scene,
    mut plan: Plan,
    progress: &ProgressBar,
) -> Result<(Destination, Vec<String>)> {
    loop {
        let (mut destination, mut told) = write(gpu, scene.clone(), &plan, progress)?;
        let bytes = destination.bytes().with_context(|| cannot_write(&plan.path))?;
        let [taken, limit] = [ByteSize(bytes), budget.limit].map(|size| size.display().si());
        if bytes <= budget.limit.as_u64() {
            told.push(format!("it takes {taken} of {limit}"));
            return Ok((destination, told));
        }
        (plan.export, plan.quality) = budget.cut(plan.export, plan.quality, bytes).with_context(|| {
            format!(
                "{}: even at {} it takes {taken}, which is over {limit}; make it shorter, or lower --fps or --size",
                cannot_write(&plan.path),
                plan.export.size
            )
        })?;
    }
}

/// None of the three replaces an older file until all are written.
fn in_parts(gpu: &Gpu, scene: Scene, plan: &Plan, progress: &ProgressBar) -> Result<String> {
    const NAMES: [&str; 3] = ["intro", "loop", "outro"];
    NAMES.iter().try_for_each(|name| Destination::open(&plan.part(name, plan.export)).map(drop))?;
    progress.set_message("timing the intro");
    let mut written = Vec::new();
    for (name, export) in NAMES.iter().zip(plan.export.in_parts(gpu, scene.clone(), |_, _| unless_cancelled(progress))?)
    {
        let plan = plan.part(name, export);
        written.push((write(gpu, scene.clone(), &plan, progress)?, plan));
    }
    let mut lines = Vec::new();
    for ((destination, told), plan) in written {
        lines.extend(destination.publish(&plan)?.into_iter().chain(told));
    }
    Ok(lines.join("\n"))
}

/// Returns what is yet to be published, and what to tell the user then.
fn write(gpu: &Gpu, scene: Scene, plan: &Plan, progress: &ProgressBar) -> Result<(Destination, Vec<String>)> {
    let started = Instant::now();
    // Before any rendering, so that a missing folder or a missing ffmpeg costs no wait.
    let mut destination = Destination::open(plan)?;
    progress.set_position(0);
    progress.set_length(plan.export.timeline.frames.into());
    progress.set_message("warming up");
    let show_progress = |_: &mut Fire, moment: Moment| {
        if moment.is_written && moment.frame == 0 {
            progress.set_message("rendering");
            progress.reset_eta();
        }
        progress.inc(moment.is_written.into());
        unless_cancelled(progress)
    };
    let report = match plan.export.write(gpu, scene, destination.writer(), show_progress) {
        Err(cause @ lieska::Error::Write { .. }) => return Err(cause).with_context(|| cannot_write(&plan.path)),
        other => other?,
    };
    let done = format!("wrote {plan} in {:.1} s", started.elapsed().as_secs_f32());
    Ok((destination, [remark(&report, plan), Some(done), cover(&report, plan)].into_iter().flatten().collect()))
}

fn unless_cancelled(progress: &ProgressBar) -> lieska::Result<()> {
    if progress.is_finished() { Err(lieska::Error::Cancelled) } else { Ok(()) }
}

/// When a transition hides the picture.
fn cover(report: &Report, plan: &Plan) -> Option<String> {
    let frames = report.opaque.clone().filter(|frames| frames.start > 0)?;
    let [start, middle, end] = [frames.start, frames.start.midpoint(frames.end), frames.end]
        .map(|frame| plan.export.timeline.rate.time_of(frame).as_millis());
    Some(format!("transition point: {middle} ms (fully opaque for {} frames, from {start} to {end} ms)", frames.len()))
}

fn remark(report: &Report, plan: &Plan) -> Option<String> {
    let remedy = if plan.export.timeline.warmup.is_some() { "a longer --warmup" } else { "more cooling" };
    Some(match report {
        Report { darkness: Some(cause), .. } => format!("warning: no flame shows, because {cause}"),
        Report { jump: Some(jump), .. } => {
            format!("warning: this fire never settles, so the loop jumps by up to {jump}/255; try {remedy}")
        }
        Report { is_cut_short: true, .. } => "warning: the fire is not out by the last frame; give it more time".into(),
        Report { was_calmed: true, .. } => {
            "note: this fire settles into a loop only without buoyancy and pinch, so they were left out".into()
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_export_that_loses_its_gpu_fails_and_leaves_no_file() {
        let (folder, gpu) = (tempfile::tempdir().unwrap(), Gpu::headless(None).unwrap());
        let scene = Scene::load(&lieska::Preset::default()).unwrap();
        let options =
            ExportOptions { output: folder.path().join("a.apng"), frames: Some(999_999), ..Default::default() };
        let (plan, progress) = (Plan::new(&options, &scene, lieska::Size::new(64, 64)).unwrap(), ProgressBar::hidden());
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
