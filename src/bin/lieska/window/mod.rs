//! The window. This file is its event loop, `app.rs` its frame, and `actions.rs` what it can do.

mod actions;
mod app;
mod brush;
mod controls;
mod display;
mod overlay;
mod pace;
mod panel;
mod reload;
mod session;
mod watch;

use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};
use app::App;
use reload::{Loaded, Request};
use session::Session;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use crate::cli::SceneOptions;

/// A driver takes a few seconds to reset, and gives no device until it has.
const REBUILD_WAIT: Duration = Duration::from_millis(250);
const MAX_REBUILDS_IN_A_ROW: u32 = 40;

/// What other threads tell the window.
enum Message {
    Reloaded(Box<reload::Outcome>),
    Finished(Result<String>),
}

pub fn run(options: &SceneOptions) -> Result<()> {
    // A bad file is reported before any window opens.
    let loaded = Loaded::load(options.engine.loader(), Request::new(options.base(), options.changes()?))?;
    let event_loop = EventLoop::with_user_event().build().map_err(|cause| {
        // winit starts its message with its own source file.
        let cause = cause.to_string().rsplit(": ").next().map(String::from).unwrap_or_default();
        anyhow!("there is no display to open a window on ({cause}). Without one, try `lieska render -o fire.png`")
    })?;
    let (adapter, proxy) = (options.engine.adapter.clone(), event_loop.create_proxy());
    let mut handler =
        Handler { waiting: Some((loaded, adapter, proxy)), app: None, lost: None, rebuilds: 0, outcome: Ok(()) };
    event_loop.run_app(&mut handler)?;
    handler.outcome
}

struct Handler {
    /// winit allows no window until its loop has started.
    waiting: Option<(Loaded, Option<String>, EventLoopProxy<Message>)>,
    app: Option<App>,
    lost: Option<Lost>,
    /// Attempts since a frame was last drawn.
    rebuilds: u32,
    outcome: Result<()>,
}

/// A window whose GPU has failed.
struct Lost {
    session: Session,
    cause: Error,
    next_attempt: Instant,
}

impl Handler {
    fn stop(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        self.outcome = Err(error);
        event_loop.exit();
    }

    fn rebuild_soon(&mut self, event_loop: &ActiveEventLoop, session: Session, cause: Error) {
        self.rebuilds += 1;
        if self.rebuilds > MAX_REBUILDS_IN_A_ROW {
            return self.stop(event_loop, cause.context("the GPU keeps failing"));
        }
        self.lost = Some(Lost { session, cause, next_attempt: Instant::now() + REBUILD_WAIT });
    }
}

impl ApplicationHandler<Message> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((loaded, adapter, proxy)) = self.waiting.take() else { return };
        match Session::open(event_loop, loaded, adapter, proxy).and_then(|session| App::light(&session)) {
            Ok(app) => self.app = Some(app),
            Err(error) => self.stop(event_loop, error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::CloseRequested {
            event_loop.exit();
        } else if let Some(Err(cause)) = self.app.as_mut().map(|app| app.handle(&event))
            && let Some(app) = self.app.take()
        {
            self.rebuilds = if app.has_drawn { 0 } else { self.rebuilds };
            self.rebuild_soon(event_loop, app.put_out(), cause);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        match (&mut self.app, message) {
            (Some(app), message) => app.receive(message),
            (None, Message::Finished(Err(error))) => crate::say(format_args!("lieska: {error:#}")),
            (None, _) => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(Lost { session, cause, .. }) = self.lost.take_if(|lost| lost.next_attempt <= Instant::now()) {
            match App::light(&session) {
                Ok(app) => self.app.insert(app).overlay.tell(format!("{cause}; it has been rebuilt")),
                Err(_) => self.rebuild_soon(event_loop, session, cause),
            }
        }
        match (&mut self.app, &self.lost) {
            (Some(app), _) if app.wants_to_quit => event_loop.exit(),
            (Some(app), _) => event_loop.set_control_flow(app.schedule()),
            (None, Some(lost)) => event_loop.set_control_flow(ControlFlow::WaitUntil(lost.next_attempt)),
            (None, None) => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if self.app.as_ref().is_some_and(|app| app.export.is_some()) {
            crate::unfinished::abandon(0, "the unfinished export was abandoned");
        }
        self.app.take().map(App::put_out);
    }
}
