//! `lieska stream`: raw frames on standard output, in real time.

use std::io::{self, IsTerminal, Write, stdout};
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::thread::{JoinHandle, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use lieska::controller::Action;
use lieska::export::{Channels, Rate};
use lieska::{Camera, Gpu, Scene, wgpu};

use crate::cli::{ControlOptions, SceneOptions, StreamOptions};
use crate::live::{MAX_REBUILDS_IN_A_ROW, Outlet, REBUILD_WAIT, Rig, Show};
use crate::report::{Usage, say};

/// How long a reader gets for the last frames.
const FAREWELL: Duration = Duration::from_secs(1);

/// A longer stall, as when the computer sleeps, is left out of the stream.
const LONGEST_REPEAT: Duration = Duration::from_secs(2);

/// A picture, and the frames that it stands for: more than one if the GPU fell behind.
struct Frame {
    pixels: Vec<u8>,
    scene: Scene,
    count: u32,
}

struct Stream {
    rate: Rate,
    frames: SyncSender<Frame>,
    writer: JoinHandle<io::Result<()>>,
    /// Since a frame was last drawn.
    rebuilds: u32,
}

pub fn run(scene: &SceneOptions, options: &StreamOptions, control: &ControlOptions) -> Result<()> {
    if stdout().is_terminal() {
        bail!(Usage("the frames go to standard output, which is a terminal; pipe them to ffmpeg".into()));
    }
    let channels = match (options.premultiplied, options.alpha) {
        (true, _) => Channels::Premultiplied,
        (_, true) => Channels::Straight,
        _ => Channels::Opaque,
    };
    let mut show = Show::open(scene, control, Outlet { has_audience: true, is_transparent: channels.has_alpha() })?;
    let (size, (frames, waiting)) = (show.controller.scene().settings().size, sync_channel(1));
    let writer = std::thread::spawn(move || write(&waiting, channels));
    let mut stream = Stream { rate: options.fps, frames, writer, rebuilds: 0 };
    say(format_args!("streaming raw RGBA8: {size} at {} fps", options.fps));

    let mut has_burnt = false;
    loop {
        let lit = match Gpu::headless(show.engine.adapter.as_deref()) {
            Ok(gpu) => Rig::light(show, &gpu, size, wgpu::TextureFormat::Rgba8Unorm),
            Err(cause) => Err(Box::new((show, cause.into()))),
        };
        let cause;
        (show, cause) = match lit {
            Ok(mut rig) => match stream.burn(&mut rig) {
                Ok(()) => return stream.finish(),
                Err(cause) => (rig.put_out(), cause),
            },
            Err(failed) => *failed,
        };
        has_burnt |= !show.time.is_zero();
        stream.rebuilds += 1;
        if !has_burnt || stream.rebuilds > MAX_REBUILDS_IN_A_ROW {
            return Err(cause);
        }
        show.news.warn(&format!("{cause:#}; it is being rebuilt"));
        sleep(REBUILD_WAIT);
    }
}

impl Stream {
    /// Until it is told to quit, or nobody reads. Fails if the GPU does.
    fn burn(&mut self, rig: &mut Rig) -> Result<()> {
        let (mut camera, period) = (Camera::new(&rig.gpu), self.rate.time_of(1));
        let mut due = rig.show.now();
        loop {
            sleep(due.saturating_sub(rig.show.now()));
            // A GPU that is too slow repeats pictures, so that the reader's clock stays true.
            let missed = rig.show.now().saturating_sub(due).div_duration_f64(period) as u32;
            let (now, count) = (due + period * missed, 1 + missed.min(LONGEST_REPEAT.div_duration_f64(period) as u32));
            due = now + period;
            rig.catch_up();
            for action in std::mem::take(&mut rig.show.actions) {
                match action {
                    Action::Quit => return Ok(()),
                    Action::ResetGpu => rig.gpu.device.destroy(),
                    _ => rig.show.news.warn("that command needs a window, and a stream has none"),
                }
            }
            let (started, mut encoder) = (Instant::now(), rig.gpu.device.create_command_encoder(&Default::default()));
            rig.advance(&mut encoder, now);
            rig.gpu.queue.submit([encoder.finish()]);
            let pixels = camera.shoot(&mut rig.fire)?.wait()?;
            rig.end_frame(Some(started.elapsed()));
            self.rebuilds = 0;
            // A reader that is too slow misses this one.
            let frame = Frame { pixels, scene: rig.fire.program().scene().clone(), count };
            if let Err(TrySendError::Disconnected(_)) = self.frames.try_send(frame) {
                return Ok(());
            }
        }
    }

    fn finish(self) -> Result<()> {
        let (Self { frames, writer, .. }, started) = (self, Instant::now());
        drop(frames);
        while !writer.is_finished() && started.elapsed() < FAREWELL {
            sleep(FAREWELL / 100);
        }
        let written = writer.is_finished().then(|| writer.join().ok()).flatten();
        written.unwrap_or(Ok(())).context("cannot write to standard output")
    }
}

fn write(frames: &Receiver<Frame>, channels: Channels) -> io::Result<()> {
    for Frame { pixels, scene, count } in frames {
        let bytes = channels.converter(&scene)(pixels);
        (0..count).try_for_each(|_| stdout().write_all(&bytes).and_then(|()| stdout().flush()))?;
    }
    Ok(())
}
