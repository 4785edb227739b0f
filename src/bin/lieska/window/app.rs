//! The running window's parts.

use std::sync::Arc;
use std::thread::JoinHandle;

use anyhow::{Context, Error, Result};
use indicatif::ProgressBar;
use lieska::controller::{Command, Gesture};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::ModifiersState;
use winit::window::Window;

use super::brush::Brush;
use super::display::Display;
use super::gui::Gui;
use super::panel::Wish;
use super::schedule::Schedule;
use super::session::Session;
use crate::live::{Rig, Show};

const DESK_SIZE: LogicalSize<u32> = LogicalSize::new(1100, 680);

pub struct App {
    pub session: Session,
    pub rig: Rig,
    /// The fire's own window, which gives it its size, and then the panel's if that has one.
    pub panes: Vec<Pane>,
    pub export: Option<RunningExport>,
    pub schedule: Schedule,
    pub modifiers: ModifiersState,
    /// What the panel has left to the shell, until `chores.rs` does it.
    pub wishes: Vec<Wish>,
    pub wants_to_quit: bool,
}

/// A window that shows the fire.
pub struct Pane {
    pub display: Display,
    /// A stage has none.
    pub gui: Option<Gui>,
    pub brush: Brush,
}

/// An export on a thread of its own.
pub struct RunningExport {
    pub thread: JoinHandle<()>,
    pub progress: ProgressBar,
}

impl App {
    /// Makes a device, and everything that lives on it. A failure gives the rest back.
    pub fn light(mut session: Session, show: Show) -> Result<Self, Box<(Session, Show, Error)>> {
        let lit = match Display::new(
            &session.instance,
            &session.window,
            show.engine.adapter.as_deref(),
            session.options.overlay,
        ) {
            Ok(display) => Rig::light(show, &display.gpu, display.size(), display.format()).map(|rig| (rig, display)),
            Err(error) => Err(Box::new((show, error))),
        };
        let (rig, display) = match lit {
            Ok(lit) => lit,
            Err(failed) => return Err(Box::new((session, failed.0, failed.1))),
        };
        session.panel.forget_textures();
        let mut app = Self {
            panes: vec![Pane::new(display, !session.options.is_stage())],
            session,
            rig,
            export: None,
            schedule: Schedule::default(),
            modifiers: ModifiersState::empty(),
            wishes: Vec::new(),
            wants_to_quit: false,
        };
        app.schedule.wake();
        Ok(app)
    }

    /// Lets go of the device. An export that has lost its GPU gets the time to remove its file.
    pub fn put_out(self) -> (Session, Show) {
        self.export.map(|export| export.thread.join());
        (self.session, self.rig.put_out())
    }

    /// For what the user did in a window.
    pub fn run(&mut self, command: Command) {
        self.session.was_touched |= !matches!(command, Command::Gesture(Gesture::Point(_)));
        if !matches!(command, Command::Gesture(_)) {
            self.schedule.retitle_soon();
        }
        self.rig.run(command);
        self.schedule.wake();
    }

    pub fn gui(&mut self) -> Option<&mut Gui> {
        self.panes.last_mut()?.gui.as_mut()
    }

    /// Beside a stage, gives the panel a window while it is open.
    pub fn follow_the_panel(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if !(self.session.panel.is_open && self.session.options.is_stage()) {
            self.panes.truncate(1);
            self.session.desk = None;
        } else if self.panes.len() == 1 {
            // It stays shut if this fails.
            self.session.panel.is_open = false;
            let attributes = Window::default_attributes().with_title("Lieska's panel").with_inner_size(DESK_SIZE);
            let window =
                self.session.desk.take().map_or_else(|| event_loop.create_window(attributes).map(Arc::new), Ok)?;
            self.panes.push(Pane::new(self.panes[0].display.beside(&window).context("the panel cannot open")?, true));
            self.session.panel.forget_textures();
            (self.session.desk, self.session.panel.is_open) = (Some(window), true);
        }
        Ok(())
    }
}

impl Pane {
    fn new(display: Display, has_gui: bool) -> Self {
        Self { gui: has_gui.then(|| Gui::new(&display)), display, brush: Brush::new() }
    }

    /// Where the fire is, in pixels.
    pub fn picture(&self) -> egui::Rect {
        self.gui.as_ref().map_or(self.display.whole(), |gui| gui.picture)
    }
}
