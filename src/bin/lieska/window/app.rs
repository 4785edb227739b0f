//! The running window: its state, its events and its frame.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;
use lieska::Fire;
use winit::event::WindowEvent;
use winit::event_loop::ControlFlow;
use winit::keyboard::ModifiersState;

use super::Message;
use super::actions::Action;
use super::brush::Brush;
use super::display::Display;
use super::overlay::Overlay;
use super::pace::Pace;
use super::panel::View;
use super::reload::{Outcome, Reloader, Request, can_coarsen};
use super::session::Session;

/// How often a hidden window looks whether it still is. Not every system says when it returns.
const HIDDEN_POLL: Duration = Duration::from_millis(250);
const RETRY: Duration = Duration::from_millis(30);
const TITLE_INTERVAL: Duration = Duration::from_millis(500);

pub struct App {
    pub session: Session,
    pub display: Display,
    pub fire: Fire,
    pub overlay: Overlay,
    pub reloader: Reloader,
    /// The newest request, which may not have been loaded yet.
    pub request: Request,
    pub export: Option<(JoinHandle<()>, ProgressBar)>,
    pub steps_asked: Duration,
    pub wants_to_quit: bool,
    pub has_drawn: bool,
    brush: Brush,
    pace: Pace,
    modifiers: ModifiersState,
    is_occluded: bool,
    next_frame: Option<Instant>,
    titled: Option<Instant>,
}

impl App {
    /// Makes a device, and everything that lives on it.
    pub fn light(session: &Session) -> Result<Self> {
        let Session { window, loaded, .. } = session;
        let display = Display::new(&session.instance, window, session.adapter.as_deref())?;
        let (gpu, proxy) = (&display.gpu, session.proxy.clone());
        let target = display.format().into();
        let mut fire =
            gpu.checked(|| Fire::new(&gpu.device, &gpu.queue, loaded.shown.clone(), display.size(), target))?;
        fire.restart(session.time);
        let report = move |outcome: Outcome| drop(proxy.send_event(Message::Reloaded(Box::new(outcome))));
        Ok(Self {
            session: session.clone(),
            overlay: Overlay::new(window, &display, session.time.is_zero()),
            reloader: Reloader::start(gpu.clone(), loaded.clone(), fire.program().clone(), report),
            request: loaded.request.clone(),
            export: None,
            steps_asked: Duration::ZERO,
            wants_to_quit: false,
            has_drawn: false,
            brush: Brush::new(),
            pace: Pace::default(),
            modifiers: ModifiersState::empty(),
            is_occluded: false,
            next_frame: Some(Instant::now()),
            titled: None,
            display,
            fire,
        })
    }

    /// Lets go of the device. An export that has lost its GPU gets the time to remove its file.
    pub fn put_out(self) -> Session {
        self.export.map(|(thread, _)| thread.join());
        Session { time: self.fire.time(), ..self.session }
    }

    /// Fails if the GPU does.
    pub fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Occluded(is_occluded) => self.is_occluded = *is_occluded,
            WindowEvent::DroppedFile(path) => self.perform(Action::Open(path.clone())),
            WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. } if !self.overlay.takes_keys() => {
                // Ctrl+R or Alt+Tab is meant for something else.
                let is_ours = key.state.is_pressed() && (self.modifiers - ModifiersState::SHIFT).is_empty();
                match Action::of_key(&key.logical_key, key.physical_key) {
                    Some(action) if is_ours && (!key.repeat || action == Action::Step) => self.perform(action),
                    _ => {}
                }
                return Ok(());
            }
            _ => {}
        }
        self.overlay.handle(&self.session.window, event);
        let radius = self.brush.radius;
        let mut uncovered = self.session.window.inner_size();
        uncovered.width = uncovered.width.saturating_sub(self.overlay.covered_pixels());
        self.brush.handle(event, self.overlay.has_open_menu(), uncovered, &mut self.fire);
        if self.brush.radius != radius {
            self.overlay.show_brush(self.brush.mouse, self.brush.radius);
        }
        if self.overlay.panel.is_open || !matches!(event, WindowEvent::CursorMoved { .. }) {
            self.next_frame.get_or_insert_with(Instant::now);
        }
        Ok(())
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Reloaded(outcome) => self.take(*outcome),
            Message::Finished(report) => {
                self.export = None;
                // Frames that waited behind the export say nothing about the GPU.
                self.pace.work.clear();
                match report {
                    Ok(report) => self.overlay.tell(report),
                    Err(error) => self.overlay.warn(format!("{error:#}")),
                }
            }
        }
        self.next_frame.get_or_insert_with(Instant::now);
    }

    /// Asks for a frame if one is due, and says how long the event loop may sleep.
    pub fn schedule(&mut self) -> ControlFlow {
        if self.next_frame.take_if(|due| *due <= Instant::now()).is_some() {
            self.session.window.request_redraw();
        }
        self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil)
    }

    fn take(&mut self, Outcome { loaded, program, answered, errors, refusal, reloaded }: Outcome) {
        // A program that was compiled just before the GPU was rebuilt is of no use.
        if program.device() != &self.display.gpu.device {
            return;
        }
        let before = self.fire.program().clone();
        let changed = self.display.gpu.checked(|| {
            self.fire.set_program(program);
            Ok(())
        });
        if let Err(error) = changed {
            self.fire.set_program(before);
            return self.overlay.set_errors(vec![error.to_string()]);
        }
        if answered == self.reloader.last_request {
            self.request = loaded.request.clone();
        }
        if loaded.shown.settings().cell != before.scene().settings().cell {
            self.pace.work.clear();
        }
        self.session.show(loaded);
        self.titled = None;
        self.overlay.set_errors(errors);
        reloaded.iter().for_each(|file| self.overlay.tell(format!("reloaded {}", file.display())));
        refusal.into_iter().for_each(|refusal| self.overlay.warn(refusal));
    }

    fn frame(&mut self) -> Result<()> {
        let (now, size) = (Instant::now(), self.display.size());
        self.display.gpu.wait(None)?;
        let is_hidden = self.is_occluded || size.count() == 0 || self.session.window.is_minimized() == Some(true);
        let Some(frame) = (!is_hidden).then(|| self.display.acquire(size)).flatten() else {
            self.pace.rest();
            self.next_frame = Some(now + if is_hidden { HIDDEN_POLL } else { RETRY });
            return Ok(());
        };
        if size != self.fire.size() {
            self.fire.resize(size)?;
            self.pace.work.clear();
            self.set_coarse_cell(None);
        }
        if self.session.is_paused {
            self.pace.rest();
        }
        let elapsed =
            if self.session.is_paused { std::mem::take(&mut self.steps_asked) } else { self.pace.next_frame(now) };

        let (gpu, started) = (self.display.gpu.clone(), Instant::now());
        let (mut encoder, target) =
            (gpu.device.create_command_encoder(&Default::default()), frame.texture.create_view(&Default::default()));
        self.brush.hold(&mut self.fire);
        self.fire.prepare(&mut encoder, elapsed);
        let export = self.export.as_ref().map(|(_, progress)| progress);
        let view = View {
            scene: &self.session.loaded.asked,
            request: &self.request,
            session: &self.session,
            pace: &self.pace,
            export,
        };
        let (actions, overlay_wait) = self.overlay.prepare(&self.session.window, &gpu, &mut encoder, size, &view);
        self.overlay.render(&mut encoder, &target, &self.fire);
        // Waiting here costs a fast GPU nothing, and tells its work apart from waiting for the screen.
        gpu.wait(Some(gpu.queue.submit([encoder.finish()])))?;
        self.pace.record_work(started.elapsed());
        self.session.window.pre_present_notify();
        gpu.queue.present(frame);

        self.has_drawn = true;
        let wait = if self.session.is_paused { overlay_wait } else { Some(Duration::ZERO) };
        self.next_frame = wait.map(|wait| now + wait.max(self.shortest_frame()));
        // Windows runs a loop of its own while a window is dragged. It delivers redraws, and no timers.
        if cfg!(windows) && !self.session.is_paused {
            self.session.window.request_redraw();
        }
        self.keep_fluid();
        self.update_title(now);
        actions.into_iter().for_each(|action| self.perform(action));
        Ok(())
    }

    /// A little under the screen's own, so that it only holds back displays that have no vsync.
    fn shortest_frame(&self) -> Duration {
        let millihertz = self.session.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        Duration::from_secs(950) / millihertz.filter(|&rate| rate > 0).unwrap_or(60_000)
    }

    fn keep_fluid(&mut self) {
        let (size, is_settled) = (self.fire.size(), self.request == self.session.loaded.request);
        let cell = self.fire.settings().cell_side(size);
        let coarser = (self.pace.coarsening() * cell).min(size.height / Fire::MIN_SMOOTH_ROWS);
        if coarser > cell && is_settled && self.export.is_none() && can_coarsen(&self.session.loaded.asked) {
            self.set_coarse_cell(Some(coarser));
            self.overlay.tell(format!(
                "this GPU is slow at {size}, so a heat cell is now {coarser} pixels wide; --cell 1 keeps full detail"
            ));
        }
    }

    fn set_coarse_cell(&mut self, cell: Option<u32>) {
        if std::mem::replace(&mut self.request.coarse_cell, cell) != cell {
            self.reloader.show(&self.request);
        }
    }

    fn update_title(&mut self, now: Instant) {
        if self.session.is_paused || self.titled.is_none_or(|titled| now - titled >= TITLE_INTERVAL) {
            self.titled = (!self.session.is_paused).then_some(now);
            let rate = if self.session.is_paused {
                "paused".into()
            } else {
                format!("{:.0} fps", self.pace.frames_per_second())
            };
            let (settings, preset) = (self.fire.settings(), &self.session.loaded.request.base);
            let (flow, cells) = (&settings.flow, settings.cells(self.fire.size()));
            self.session.window.set_title(&format!("Lieska - {preset} - {flow} - {cells} - {rate}"));
        }
    }
}
