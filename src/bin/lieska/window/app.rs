//! The running window: its state, its events and its frame.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use lieska::{Catalogue, Fire, wgpu};
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::Window;

use super::Message;
use super::actions::Action;
use super::brush::Brush;
use super::display::Display;
use super::overlay::Overlay;
use super::pace::Pace;
use super::panel::View;
use super::reload::{Loaded, Outcome, Reloader, Request, can_coarsen};

/// How often a hidden window looks whether it still is. Not every system says when it returns.
const HIDDEN_POLL: Duration = Duration::from_millis(250);
const RETRY: Duration = Duration::from_millis(30);
const TITLE_INTERVAL: Duration = Duration::from_millis(500);
/// A grid with fewer rows is no faster, since the smooth rule oversamples it.
const MIN_COARSE_ROWS: u32 = 360;
const MAX_REBUILDS_IN_A_ROW: u32 = 3;

pub struct App {
    pub window: Arc<Window>,
    pub display: Display,
    pub fire: Fire,
    pub overlay: Overlay,
    pub reloader: Reloader,
    pub proxy: EventLoopProxy<Message>,
    /// The newest request, and the last that was loaded.
    pub request: Request,
    pub loaded: Loaded,
    pub own_choices: Vec<(Catalogue, String)>,
    pub export: Option<(JoinHandle<()>, ProgressBar)>,
    pub is_paused: bool,
    pub steps_asked: Duration,
    pub wants_to_quit: bool,
    instance: wgpu::Instance,
    adapter: Option<String>,
    brush: Brush,
    pace: Pace,
    is_occluded: bool,
    next_frame: Option<Instant>,
    titled: Option<Instant>,
    rebuilds_in_a_row: u32,
}

impl App {
    pub fn open(
        event_loop: &ActiveEventLoop,
        loaded: Loaded,
        adapter: Option<String>,
        proxy: EventLoopProxy<Message>,
    ) -> Result<Self> {
        let size = loaded.asked.settings().size;
        let attributes = Window::default_attributes()
            .with_title("Lieska")
            .with_inner_size(PhysicalSize::new(size.width, size.height));
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let handle = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(handle));
        let (display, fire, reloader) = light(&instance, &window, adapter.as_deref(), &loaded, &proxy)?;
        let mut app = Self {
            overlay: Overlay::new(&window, &display),
            request: loaded.request.clone(),
            own_choices: Vec::new(),
            export: None,
            is_paused: false,
            steps_asked: Duration::ZERO,
            wants_to_quit: false,
            brush: Brush::new(),
            pace: Pace::default(),
            is_occluded: false,
            next_frame: Some(Instant::now()),
            titled: None,
            rebuilds_in_a_row: 0,
            window,
            display,
            fire,
            reloader,
            proxy,
            loaded,
            instance,
            adapter,
        };
        app.remember_own_choices();
        Ok(app)
    }

    /// Lets an unfinished export remove its file.
    pub fn close(self) {
        crate::export::cancel();
        self.export.map(|(thread, _)| thread.join());
    }

    pub fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested => self.wants_to_quit = true,
            WindowEvent::Occluded(is_occluded) => self.is_occluded = *is_occluded,
            WindowEvent::DroppedFile(path) => self.perform(Action::Open(path.clone())),
            WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. } if !self.overlay.takes_keys() => {
                let action = Action::of_key(&key.logical_key).filter(|_| key.state.is_pressed());
                action
                    .filter(|action| !key.repeat || *action == Action::Step)
                    .into_iter()
                    .for_each(|action| self.perform(action));
                return Ok(());
            }
            _ => {}
        }
        self.overlay.handle(&self.window, event);
        let radius = self.brush.radius;
        self.brush.handle(event, self.overlay.takes_pointer(), self.window.inner_size(), &mut self.fire);
        if self.brush.radius != radius {
            self.overlay.show_brush(self.brush.radius);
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
            self.window.request_redraw();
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
        (self.loaded, self.titled) = (loaded, None);
        self.remember_own_choices();
        self.overlay.set_errors(errors);
        reloaded.iter().for_each(|file| self.overlay.tell(format!("reloaded {}", file.display())));
        refusal.into_iter().for_each(|refusal| self.overlay.warn(refusal));
    }

    fn remember_own_choices(&mut self) {
        let settings = self.loaded.asked.settings();
        let base = &self.loaded.request.base;
        for (set, name) in
            [(Catalogue::Presets, base), (Catalogue::Flows, &settings.flow), (Catalogue::Palettes, &settings.palette)]
        {
            if !self.choices(set).iter().any(|known| known.eq_ignore_ascii_case(name)) {
                self.own_choices.push((set, name.clone()));
            }
        }
    }

    fn frame(&mut self) -> Result<()> {
        let (now, size) = (Instant::now(), self.display.size());
        if self.display.gpu.wait(None).is_err() {
            return self.rebuild();
        }
        let is_hidden = self.is_occluded || size.count() == 0 || self.window.is_minimized() == Some(true);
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
        if self.is_paused {
            self.pace.rest();
        }
        let elapsed = if self.is_paused { std::mem::take(&mut self.steps_asked) } else { self.pace.next_frame(now) };

        let (gpu, started) = (self.display.gpu.clone(), Instant::now());
        let (mut encoder, target) =
            (gpu.device.create_command_encoder(&Default::default()), frame.texture.create_view(&Default::default()));
        self.brush.hold(&mut self.fire);
        self.fire.prepare(&mut encoder, elapsed);
        let choices = [Catalogue::Presets, Catalogue::Flows, Catalogue::Palettes].map(|set| self.choices(set));
        let export = self.export.as_ref().map(|(_, progress)| progress);
        let view = View { scene: &self.loaded.asked, request: &self.request, choices, pace: &self.pace, export };
        let (actions, overlay_wait) = self.overlay.prepare(&self.window, &gpu, &mut encoder, size, &view);
        self.overlay.render(&mut encoder, &target, &self.fire);
        // Waiting here costs a fast GPU nothing, and tells its work apart from waiting for the screen.
        if gpu.wait(Some(gpu.queue.submit([encoder.finish()]))).is_err() {
            drop(frame);
            return self.rebuild();
        }
        self.pace.record_work(started.elapsed());
        self.window.pre_present_notify();
        gpu.queue.present(frame);

        self.rebuilds_in_a_row = 0;
        let wait = if self.is_paused { overlay_wait } else { Some(Duration::ZERO) };
        self.next_frame = wait.map(|wait| now + wait.max(self.shortest_frame()));
        self.keep_fluid();
        self.update_title(now);
        actions.into_iter().for_each(|action| self.perform(action));
        Ok(())
    }

    /// A little under the screen's own, so that it only holds back displays that have no vsync.
    fn shortest_frame(&self) -> Duration {
        let millihertz = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        Duration::from_secs(950) / millihertz.filter(|&rate| rate > 0).unwrap_or(60_000)
    }

    fn keep_fluid(&mut self) {
        let (size, is_settled) = (self.fire.size(), self.request == self.loaded.request);
        let cell = self.fire.settings().cell_side(size);
        // Every frame pays for all of its pixels, so small steps would hardly help.
        let coarser = (2 * cell).min(size.height / MIN_COARSE_ROWS);
        if self.pace.is_too_slow()
            && coarser > cell
            && is_settled
            && self.export.is_none()
            && can_coarsen(&self.loaded.asked)
        {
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
        if self.is_paused || self.titled.is_none_or(|titled| now - titled >= TITLE_INTERVAL) {
            self.titled = (!self.is_paused).then_some(now);
            let rate =
                if self.is_paused { "paused".into() } else { format!("{:.0} fps", self.pace.frames_per_second()) };
            let (settings, preset) = (self.fire.settings(), &self.loaded.request.base);
            let (flow, cells) = (&settings.flow, settings.cells(self.fire.size()));
            self.window.set_title(&format!("Lieska - {preset} - {flow} - {cells} - {rate}"));
        }
    }

    /// Starts again on a new device, with the same scene and clock.
    fn rebuild(&mut self) -> Result<()> {
        let cause = self.display.gpu.health();
        self.rebuilds_in_a_row += 1;
        if self.rebuilds_in_a_row > MAX_REBUILDS_IN_A_ROW {
            return cause.context("the GPU keeps failing");
        }
        self.display.release();
        let time = self.fire.time();
        (self.display, self.fire, self.reloader) =
            light(&self.instance, &self.window, self.adapter.as_deref(), &self.loaded, &self.proxy)?;
        self.fire.restart(time);
        self.request = self.loaded.request.clone();
        self.overlay.move_to(&self.window, &self.display);
        cause.err().into_iter().for_each(|cause| self.overlay.tell(format!("{cause}; it has been rebuilt")));
        self.next_frame = Some(Instant::now());
        Ok(())
    }
}

/// Makes everything that lives on a device.
fn light(
    instance: &wgpu::Instance,
    window: &Arc<Window>,
    adapter: Option<&str>,
    loaded: &Loaded,
    proxy: &EventLoopProxy<Message>,
) -> Result<(Display, Fire, Reloader)> {
    let display = Display::new(instance, window, adapter)?;
    let (gpu, proxy) = (&display.gpu, proxy.clone());
    let fire = gpu.checked(|| {
        Fire::new(&gpu.device, &gpu.queue, loaded.shown.clone(), display.size(), display.format().into())
    })?;
    let report = move |outcome: Outcome| drop(proxy.send_event(Message::Reloaded(Box::new(outcome))));
    let reloader = Reloader::start(gpu.clone(), loaded.clone(), fire.program().clone(), report);
    Ok((display, fire, reloader))
}
