//! A show on one GPU device: its fire, and how the controller's effects are carried out.

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use anyhow::{Error, Result};
use lieska::controller::{Command, Effect};
use lieska::{Fire, Gpu, Size, Target, wgpu};

use super::projector::Projector;
use super::reload::{Loaded, Outcome, Reloader};
use super::show::Show;

/// A driver takes a few seconds to reset, and gives no device until it has.
pub const REBUILD_WAIT: Duration = Duration::from_millis(250);
pub const MAX_REBUILDS_IN_A_ROW: u32 = 40;

pub struct Rig {
    pub show: Show,
    pub gpu: Gpu,
    pub fire: Fire,
    reloader: Reloader,
    outcomes: Receiver<Outcome>,
    projector: Projector,
}

impl Rig {
    /// A failure gives the show back.
    pub fn light(show: Show, gpu: &Gpu, size: Size, format: wgpu::TextureFormat) -> Result<Self, Box<(Show, Error)>> {
        let (request, asked) = (show.controller.shown().clone(), show.controller.scene().clone());
        let target = Target { transparent: request.is_transparent, ..format.into() };
        let mut fire = match gpu.checked(|| Fire::new(&gpu.device, &gpu.queue, asked.clone(), size, target)) {
            Ok(fire) => fire,
            Err(error) => return Err(Box::new((show, error.into()))),
        };
        fire.restart(show.time);
        let loaded = Loaded { request, loader: show.loader.clone(), asked, program: fire.program().clone() };
        let ((outbox, outcomes), mailer) = (channel(), show.mailer.clone());
        let report = move |outcome: Outcome| drop(outbox.send(outcome).map(|()| mailer.ring()));
        let reloader = Reloader::start(gpu.clone(), loaded, show.first_read, report);
        let mut rig = Self { show, gpu: gpu.clone(), fire, reloader, outcomes, projector: Projector::start() };
        rig.run(Command::Resize(rig.fire.size()));
        Ok(rig)
    }

    /// Lets go of the device.
    pub fn put_out(mut self) -> Show {
        self.show.time = self.fire.time();
        self.show
    }

    pub fn run(&mut self, command: Command) {
        let now = self.show.now();
        let effects = self.show.controller.run(command, now);
        self.carry_out(effects);
    }

    /// Takes in the scenes that have loaded, and the commands that have come.
    pub fn catch_up(&mut self) {
        while let Ok(outcome) = self.outcomes.try_recv() {
            self.take(outcome);
        }
        let effects = self.show.take_post();
        self.carry_out(effects);
    }

    /// Moves the fire on to a frame that starts at this time.
    pub fn advance(&mut self, encoder: &mut wgpu::CommandEncoder, now: Duration) {
        self.show.news.report(self.projector.feed(&mut self.fire).map_err(Into::into));
        self.fire.hear(self.show.sound());
        let elapsed = self.show.controller.start_frame(now);
        let burn = if self.show.controller.is_held() { Fire::warm_up } else { Fire::advance };
        burn(&mut self.fire, encoder, elapsed);
    }

    /// `work` is how long the GPU took, unless something else was using it too.
    pub fn end_frame(&mut self, work: Option<Duration>) {
        let now = self.show.now();
        let effects = self.show.controller.end_frame(now, work);
        self.carry_out(effects);
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        let Show { news, actions, .. } = &mut self.show;
        for effect in effects {
            match effect {
                Effect::Fire(change) => news.report(change.apply(&mut self.fire).map_err(Into::into)),
                Effect::Load(request) => self.reloader.show(request),
                Effect::Hint(text) => news.hint(&text),
                Effect::Notice(text) => news.tell(text),
                Effect::Refusal(error) => news.warn(&error.to_string()),
                Effect::Shell(action) => actions.push(action),
            }
        }
    }

    fn take(&mut self, Outcome { loaded, mut errors, refusal, reloaded }: Outcome) {
        if let Some(Loaded { request, loader, asked, program }) = loaded {
            let (before, blend) = (self.fire.program().clone(), self.show.controller.blend_for(&request, &asked));
            let changed = self.gpu.checked(|| {
                self.fire.blend_to(program, blend);
                Ok(())
            });
            if let Err(error) = changed {
                self.fire.set_program(before);
                self.show.controller.refused(&request);
                errors.push(error.to_string());
            } else {
                self.show.loader = loader;
                let effects = self.show.controller.loaded(&request, asked);
                self.carry_out(effects);
                reloaded.iter().for_each(|file| self.show.news.tell(format!("reloaded {}", file.display())));
            }
        }
        if let Some((request, cause)) = refusal {
            self.show.controller.refused(&request);
            self.show.news.warn(&cause);
        }
        self.show.news.set_errors(errors);
    }
}
