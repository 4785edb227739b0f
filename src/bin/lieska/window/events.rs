//! The event loop, which outlives any one GPU device.

use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::app::App;
use super::session::{Message, Opening, Session};
use crate::cli::SceneOptions;
use crate::report::say;

/// A driver takes a few seconds to reset, and gives no device until it has.
const REBUILD_WAIT: Duration = Duration::from_millis(250);
const MAX_REBUILDS_IN_A_ROW: u32 = 40;

pub fn run(options: &SceneOptions) -> Result<()> {
    // A bad file is reported before any window opens.
    let opening = Opening::load(options)?;
    let event_loop = EventLoop::with_user_event().build().map_err(|cause| {
        // winit starts its message with its own source file.
        let cause = cause.to_string().rsplit(": ").next().map(String::from).unwrap_or_default();
        anyhow!("there is no display to open a window on ({cause}). Without one, try `lieska render -o fire.png`")
    })?;
    let mut handler = Handler {
        waiting: Some((opening, event_loop.create_proxy())),
        app: None,
        lost: None,
        rebuilds: 0,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut handler)?;
    handler.outcome
}

struct Handler {
    /// winit allows no window until its loop has started.
    waiting: Option<(Opening, EventLoopProxy<Message>)>,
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
        let Some((opening, proxy)) = self.waiting.take() else { return };
        match Session::open(event_loop, opening, proxy)
            .and_then(|session| App::light(session).map_err(|failed| failed.1))
        {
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
            self.rebuilds = if app.schedule.has_drawn { 0 } else { self.rebuilds };
            self.rebuild_soon(event_loop, app.put_out(), cause);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        match (&mut self.app, message) {
            (Some(app), message) => app.receive(message),
            (None, Message::Finished(Err(error))) => say(format_args!("lieska: {error:#}")),
            (None, _) => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(Lost { session, cause, .. }) = self.lost.take_if(|lost| lost.next_attempt <= Instant::now()) {
            match App::light(session) {
                Ok(app) => self.app.insert(app).overlay.messages.tell(format!("{cause}; it has been rebuilt")),
                Err(failed) => self.rebuild_soon(event_loop, failed.0, cause),
            }
        }
        self.app.iter_mut().for_each(App::do_chores);
        match (&mut self.app, &self.lost) {
            (Some(app), _) if app.wants_to_quit => event_loop.exit(),
            (Some(app), _) => event_loop.set_control_flow(app.schedule.control_flow(&app.session.window)),
            (None, Some(lost)) => event_loop.set_control_flow(ControlFlow::WaitUntil(lost.next_attempt)),
            (None, None) => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        let session =
            self.app.as_mut().map(|app| &mut app.session).or(self.lost.as_mut().map(|lost| &mut lost.session));
        if let Some(Err(error)) = session.map(Session::keep_work) {
            say(format_args!("lieska: {error:#}"));
        }
        if self.app.as_ref().is_some_and(|app| app.export.is_some()) {
            crate::unfinished::abandon(0, "the unfinished export was abandoned");
        }
        self.app.take().map(App::put_out);
    }
}
