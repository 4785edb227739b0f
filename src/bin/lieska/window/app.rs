//! The running window's parts, and how it carries out the controller's effects.

use std::thread::JoinHandle;

use anyhow::{Error, Result, bail};
use indicatif::ProgressBar;
use lieska::controller::{Action, Command, Effect};
use lieska::{Fire, Target};
use winit::keyboard::ModifiersState;

use super::brush::Brush;
use super::display::Display;
use super::overlay::Overlay;
use super::panel::Wish;
use super::projector::Projector;
use super::reload::{Loaded, Outcome, Reloader};
use super::schedule::Schedule;
use super::session::{Message, Session};

pub struct App {
    pub session: Session,
    pub display: Display,
    pub fire: Fire,
    pub overlay: Overlay,
    reloader: Reloader,
    pub projector: Projector,
    pub export: Option<RunningExport>,
    pub brush: Brush,
    pub schedule: Schedule,
    pub modifiers: ModifiersState,
    /// What the controller and the panel have left to the shell, until `chores.rs` does it.
    pub actions: Vec<Action>,
    pub wishes: Vec<Wish>,
    pub wants_to_quit: bool,
}

/// An export on a thread of its own.
pub struct RunningExport {
    pub thread: JoinHandle<()>,
    pub progress: ProgressBar,
}

impl App {
    /// Makes a device, and everything that lives on it. A failure gives the session back.
    pub fn light(mut session: Session) -> Result<Self, Box<(Session, Error)>> {
        let (request, asked) = (session.controller.shown().clone(), session.controller.scene().clone());
        let lit =
            Display::new(&session.instance, &session.window, session.engine.adapter.as_deref()).and_then(|display| {
                let (gpu, target) =
                    (&display.gpu, Target { transparent: request.is_transparent, ..display.format().into() });
                Ok((
                    gpu.checked(|| Fire::new(&gpu.device, &gpu.queue, asked.clone(), display.size(), target))?,
                    display,
                ))
            });
        let (mut fire, display) = match lit {
            Ok(lit) => lit,
            Err(error) => return Err(Box::new((session, error))),
        };
        fire.restart(session.time);
        session.panel.forget_textures();
        let (loaded, proxy) = (
            Loaded { request, loader: session.loader.clone(), asked, program: fire.program().clone() },
            session.proxy.clone(),
        );
        let report = move |outcome: Outcome| drop(proxy.send_event(Message::Reloaded(Box::new(outcome))));
        let mut app = Self {
            overlay: Overlay::new(&session.window, &display),
            reloader: Reloader::start(display.gpu.clone(), loaded, session.first_read, report),
            projector: Projector::start(),
            export: None,
            brush: Brush::new(),
            schedule: Schedule::default(),
            modifiers: ModifiersState::empty(),
            actions: Vec::new(),
            wishes: Vec::new(),
            wants_to_quit: false,
            session,
            display,
            fire,
        };
        app.run(Command::Resize(app.fire.size()));
        Ok(app)
    }

    /// Lets go of the device. An export that has lost its GPU gets the time to remove its file.
    pub fn put_out(mut self) -> Session {
        self.export.map(|export| export.thread.join());
        self.session.time = self.fire.time();
        self.session
    }

    pub fn run(&mut self, command: Command) {
        self.run_unseen(command);
        self.schedule.retitle_soon();
        self.schedule.wake();
    }

    /// For a command that needs no frame of its own.
    pub fn run_unseen(&mut self, command: Command) {
        let now = self.session.now();
        let effects = self.session.controller.run(command, now);
        self.carry_out(effects);
    }

    pub fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            let outcome = self.attempt(effect);
            self.report(outcome);
        }
    }

    pub fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.overlay.messages.warn(format!("{error:#}"));
        }
    }

    fn attempt(&mut self, effect: Effect) -> Result<()> {
        match effect {
            Effect::Fire(change) => change.apply(&mut self.fire)?,
            Effect::Load(request) => self.reloader.show(request),
            Effect::Hint(text) => self.overlay.messages.tell_quietly(text),
            Effect::Notice(text) => self.overlay.messages.tell(text),
            Effect::Refusal(error) => bail!(error),
            Effect::Shell(action) => self.actions.push(action),
        }
        Ok(())
    }

    pub fn take(&mut self, Outcome { loaded, mut errors, refusal, reloaded }: Outcome) {
        // A program that was compiled just before the GPU was rebuilt is of no use.
        let is_usable = |loaded: &Loaded| loaded.program.device() == &self.display.gpu.device;
        if let Some(Loaded { request, loader, asked, program }) = loaded.filter(is_usable) {
            let before = self.fire.program().clone();
            let changed = self.display.gpu.checked(|| {
                self.fire.set_program(program);
                Ok(())
            });
            if let Err(error) = changed {
                self.fire.set_program(before);
                self.session.controller.refused(&request);
                errors.push(error.to_string());
            } else {
                self.session.loader = loader;
                let effects = self.session.controller.loaded(&request, asked);
                self.carry_out(effects);
                reloaded.iter().for_each(|file| self.overlay.messages.tell(format!("reloaded {}", file.display())));
            }
        }
        if let Some((request, cause)) = refusal {
            self.session.controller.refused(&request);
            self.overlay.messages.warn(cause);
        }
        self.overlay.messages.set_errors(errors);
        self.schedule.retitle_soon();
    }
}
