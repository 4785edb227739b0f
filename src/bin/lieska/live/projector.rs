//! Plays a clip on a thread of its own, so that a live fire never waits for a decoder.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use lieska::{Fire, FuelFrame, MAX_ADVANCE, Reel, Result, Scene};

pub struct Projector {
    requests: SyncSender<(Scene, Duration)>,
    frames: Receiver<Result<FuelFrame>>,
}

impl Projector {
    pub fn start() -> Self {
        let ((requests, inbox), (outbox, frames)) = (sync_channel(0), sync_channel(1));
        std::thread::spawn(move || serve(&inbox, &outbox));
        Self { requests, frames }
    }

    /// Gives the fire the newest frame that is ready, and asks for the next unless the decoder is busy.
    pub fn feed(&self, fire: &mut Fire) -> Result<()> {
        let ready = self.frames.try_recv().ok().transpose()?;
        ready.into_iter().for_each(|frame| fire.show(frame));
        self.requests.try_send((fire.program().scene().clone(), fire.time())).ok();
        Ok(())
    }
}

fn serve(inbox: &Receiver<(Scene, Duration)>, outbox: &SyncSender<Result<FuelFrame>>) -> Option<()> {
    let (mut reel, mut broken) = (Reel::default(), None::<Scene>);
    let (mut asked, mut played) = (Duration::ZERO, Duration::ZERO);
    for (scene, time) in inbox {
        // A clip that decodes too slowly plays slowly, or each frame would be further behind than the last.
        played = match time.checked_sub(std::mem::replace(&mut asked, time)) {
            Some(elapsed) if scene.clip().is_some() => played + elapsed.min(MAX_ADVANCE),
            _ => Duration::ZERO,
        };
        // It stops at a break until it is saved again.
        let clips = broken.as_ref().and_then(Scene::clip).zip(scene.clip());
        if clips.is_some_and(|(broken, clip)| std::sync::Arc::ptr_eq(&broken.open, &clip.open)) {
            continue;
        }
        if let Some(frame) = reel.frame_at(&scene, played).transpose() {
            broken = frame.is_err().then_some(scene);
            outbox.send(frame).ok()?;
        }
    }
    None
}
