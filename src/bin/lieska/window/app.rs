//! The running window. Events become the controller's commands, and its effects are carried out.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use lieska::controller::{Action, Command, Effect};
use lieska::{Fire, Role, Size, clearing_pass, wgpu};
use winit::event::WindowEvent;
use winit::event_loop::ControlFlow;
use winit::keyboard::ModifiersState;
use winit::window::Fullscreen;

use super::brush::Brush;
use super::display::Display;
use super::keys;
use super::overlay::Overlay;
use super::panel::View;
use super::projector::Projector;
use super::reload::{Loaded, Outcome, Reloader};
use super::saving::{self, RunningExport};
use super::schedule::Schedule;
use super::session::{Message, Session};
use crate::output::extension;

pub struct App {
    session: Session,
    display: Display,
    fire: Fire,
    overlay: Overlay,
    reloader: Reloader,
    projector: Projector,
    export: Option<RunningExport>,
    brush: Brush,
    schedule: Schedule,
    modifiers: ModifiersState,
    wants_to_quit: bool,
}

impl App {
    /// Makes a device, and everything that lives on it.
    pub fn light(session: Session) -> Result<Self> {
        let display = Display::new(&session.instance, &session.window, session.adapter.as_deref())?;
        let (gpu, proxy, asked) = (&display.gpu, session.proxy.clone(), session.controller.scene().clone());
        let mut fire =
            gpu.checked(|| Fire::new(&gpu.device, &gpu.queue, asked.clone(), display.size(), display.format().into()))?;
        fire.restart(session.time);
        let (request, loader) = (session.controller.shown().clone(), session.loader.clone());
        let loaded = Loaded { request, loader, asked, program: fire.program().clone() };
        let report = move |outcome: Outcome| drop(proxy.send_event(Message::Reloaded(Box::new(outcome))));
        let mut app = Self {
            overlay: Overlay::new(&session.window, &display, session.time.is_zero()),
            reloader: Reloader::start(gpu.clone(), loaded, session.first_read, report),
            projector: Projector::start(),
            export: None,
            brush: Brush::new(),
            schedule: Schedule::default(),
            modifiers: ModifiersState::empty(),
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

    pub fn has_drawn(&self) -> bool {
        self.schedule.has_drawn
    }

    pub fn is_exporting(&self) -> bool {
        self.export.is_some()
    }

    pub fn wants_to_quit(&self) -> bool {
        self.wants_to_quit
    }

    pub fn tell(&mut self, text: String) {
        self.overlay.tell(text);
    }

    pub fn schedule(&mut self) -> ControlFlow {
        self.schedule.control_flow(&self.session.window)
    }

    /// Fails if the GPU does.
    pub fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Occluded(is_occluded) => self.schedule.is_occluded = *is_occluded,
            WindowEvent::DroppedFile(path) if extension(path) == "wgsl" => {
                // If the file cannot be read, loading it will say why.
                let role = Role::of_file(path).unwrap_or(Role::Flow);
                self.run(Command::Set(role.key().into(), path.display().to_string().into()));
            }
            WindowEvent::DroppedFile(path) => self.run(Command::Open(path.clone())),
            WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. } if !self.overlay.takes_keys() => {
                let is_meant = |command: &Command| key.state.is_pressed() && (!key.repeat || *command == Command::Step);
                let command = keys::command(&key.logical_key, key.physical_key, self.modifiers);
                command.filter(is_meant).into_iter().for_each(|command| self.run(command));
                return Ok(());
            }
            _ => {}
        }
        self.overlay.handle(&self.session.window, event);
        let (radius, mut uncovered) = (self.brush.radius, self.session.window.inner_size());
        uncovered.width = uncovered.width.saturating_sub(self.overlay.covered_pixels());
        for gesture in self.brush.handle(event, self.overlay.has_open_menu(), uncovered) {
            self.run_unseen(Command::Gesture(gesture));
        }
        if self.brush.radius != radius {
            self.overlay.show_brush(self.brush.mouse, self.brush.radius);
        }
        if self.overlay.panel.is_open || !matches!(event, WindowEvent::CursorMoved { .. }) {
            self.schedule.wake();
        }
        Ok(())
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Reloaded(outcome) => self.take(*outcome),
            Message::Finished(report) => {
                self.export = None;
                match report {
                    Ok(report) => self.overlay.tell(report),
                    Err(error) => self.overlay.warn(format!("{error:#}")),
                }
            }
        }
        self.schedule.wake();
    }

    fn run(&mut self, command: Command) {
        self.run_unseen(command);
        self.schedule.retitle_soon();
        self.schedule.wake();
    }

    /// For a command that needs no frame of its own.
    fn run_unseen(&mut self, command: Command) {
        let now = self.session.now();
        let effects = self.session.controller.run(command, now);
        self.carry_out(effects);
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            if let Err(error) = self.attempt(effect) {
                self.overlay.warn(format!("{error:#}"));
            }
        }
    }

    fn attempt(&mut self, effect: Effect) -> Result<()> {
        match effect {
            Effect::Fire(change) => change.apply(&mut self.fire)?,
            Effect::Load(request) => self.reloader.show(request),
            Effect::Hint(text) => self.overlay.tell_quietly(text),
            Effect::Notice(text) => self.overlay.tell(text),
            Effect::Refusal(error) => bail!(error),
            Effect::Shell(action) => self.perform(action)?,
        }
        Ok(())
    }

    fn perform(&mut self, action: Action) -> Result<()> {
        let Session { window, controller, proxy, .. } = &self.session;
        let (gpu, panel, size) = (&self.display.gpu, &mut self.overlay.panel, self.fire.size());
        let is_fullscreen = window.fullscreen().is_some();
        match action {
            Action::TogglePanel => panel.is_open ^= true,
            Action::ToggleFullscreen => window.set_fullscreen((!is_fullscreen).then_some(Fullscreen::Borderless(None))),
            Action::Screenshot => self.overlay.tell(saving::screenshot(gpu, &mut self.fire)?),
            Action::SavePreset { path, may_replace: false } if path.symlink_metadata().is_ok() => {
                panel.unconfirmed = Some(path)
            }
            Action::SavePreset { path, .. } => self.overlay.tell(saving::preset(controller.scene(), size, &path)?),
            Action::ExportLoop if self.export.is_some() => bail!("an export is running already"),
            Action::ExportLoop => {
                let proxy = proxy.clone();
                let report = move |report| drop(proxy.send_event(Message::Finished(report)));
                self.export = Some(saving::start_loop(gpu, controller.scene(), size, &panel.export, report)?);
            }
            Action::ResetGpu => gpu.device.destroy(),
            Action::Back if panel.is_open => panel.is_open = false,
            Action::Back if is_fullscreen => window.set_fullscreen(None),
            Action::Back | Action::Quit => self.wants_to_quit = true,
        }
        Ok(())
    }

    fn take(&mut self, Outcome { loaded, mut errors, refusal, reloaded }: Outcome) {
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
                reloaded.iter().for_each(|file| self.overlay.tell(format!("reloaded {}", file.display())));
            }
        }
        if let Some((request, cause)) = refusal {
            self.session.controller.refused(&request);
            self.overlay.warn(cause);
        }
        self.overlay.set_errors(errors);
        self.schedule.retitle_soon();
    }

    fn frame(&mut self) -> Result<()> {
        let (started, size, window) = (Instant::now(), self.display.size(), self.session.window.clone());
        let gpu = self.display.gpu.clone();
        gpu.wait(None)?;
        let is_hidden = self.schedule.is_occluded || size.count() == 0 || window.is_minimized() == Some(true);
        let Some(frame) = (!is_hidden).then(|| self.display.acquire(size)).flatten() else {
            self.session.controller.rest();
            self.schedule.skipped(is_hidden);
            return Ok(());
        };
        let resize = (size != self.fire.size()).then_some(Command::Resize(size));
        resize.into_iter().chain(self.brush.hold().into_iter().map(Command::Gesture)).for_each(|c| self.run_unseen(c));

        if let Err(error) = self.projector.feed(&mut self.fire) {
            self.overlay.warn(error.to_string());
        }
        let (now, mut encoder) = (self.session.now(), gpu.device.create_command_encoder(&Default::default()));
        self.fire.prepare(&mut encoder, self.session.controller.start_frame(now.saturating_sub(started.elapsed())));
        let view =
            View { controller: &self.session.controller, export: self.export.as_ref().map(|export| &export.progress) };
        let (commands, overlay_wait) = self.overlay.prepare(&window, &gpu, &mut encoder, size, &view);
        self.draw(&mut encoder, &frame.texture.create_view(&Default::default()), size);
        // Waiting here costs a fast GPU nothing, and tells its work apart from waiting for the screen.
        gpu.wait(Some(gpu.queue.submit([encoder.finish()])))?;
        let done = self.session.now();
        window.pre_present_notify();
        gpu.queue.present(frame);

        // A frame that waited behind an export says nothing about the GPU.
        let effects = self.session.controller.end_frame(done, self.export.is_none().then_some(done - now));
        self.carry_out(effects);
        let wait = if self.session.controller.is_idle() { overlay_wait } else { Some(Duration::ZERO) };
        self.schedule.drew(&window, started, wait);
        self.update_title();
        commands.into_iter().for_each(|command| self.run(command));
        Ok(())
    }

    fn draw(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView, Size { width, height }: Size) {
        let mut pass = clearing_pass(encoder, target, Overlay::background()).forget_lifetime();
        // The fire moves left by half the panel's width, to keep its middle in view.
        let covered = self.overlay.covered_pixels().min(width);
        pass.set_viewport(-((covered / 2) as f32), 0.0, width as f32, height as f32, 0.0, 1.0);
        pass.set_scissor_rect(0, 0, width - covered, height);
        self.fire.render(&mut pass);
        self.overlay.render(&mut pass);
    }

    fn update_title(&mut self) {
        let controller = &self.session.controller;
        if controller.is_paused() || self.schedule.is_title_due() {
            let fps = controller.pace().frames_per_second();
            let rate = if controller.is_paused() { "paused".into() } else { format!("{fps:.0} fps") };
            let (settings, preset) = (self.fire.settings(), &controller.shown().draft.base);
            let (flow, cells) = (&settings.flow, settings.cells(self.fire.size()));
            self.session.window.set_title(&format!("Lieska - {preset} - {flow} - {cells} - {rate}"));
        }
    }
}
