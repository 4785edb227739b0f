//! The event loop, which outlives any one GPU device.

use std::time::Instant;

use anyhow::{Error, Result, anyhow};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::app::App;
use super::session::{Message, Session};
use crate::cli::{ControlOptions, SceneOptions, WindowOptions};
use crate::live::{MAX_REBUILDS_IN_A_ROW, Outlet, REBUILD_WAIT, Show};
use crate::report::say;

pub fn run(scene: &SceneOptions, options: WindowOptions, control: &ControlOptions) -> Result<()> {
    // A bad file is reported before any window opens.
    let show =
        Show::open(scene, control, Outlet { has_audience: options.is_stage(), is_transparent: options.overlay })?;
    let event_loop = EventLoop::with_user_event().build().map_err(|cause| {
        // winit starts its message with its own source file.
        let cause = cause.to_string().rsplit(": ").next().map(String::from).unwrap_or_default();
        anyhow!("there is no display to open a window on ({cause}). Without one, try `lieska render -o fire.png`")
    })?;
    let bell = event_loop.create_proxy();
    show.mailer.ring_with(move || drop(bell.send_event(Message::Wake)));
    let mut handler = Handler {
        waiting: Some((show, options, event_loop.create_proxy())),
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
    waiting: Option<(Show, WindowOptions, EventLoopProxy<Message>)>,
    app: Option<App>,
    lost: Option<Lost>,
    /// Attempts since a frame was last drawn.
    rebuilds: u32,
    outcome: Result<()>,
}

/// A window whose GPU has failed.
struct Lost {
    session: Session,
    show: Show,
    cause: Error,
    next_attempt: Instant,
}

impl Handler {
    fn stop(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        self.outcome = Err(error);
        event_loop.exit();
    }

    fn rebuild_soon(&mut self, event_loop: &ActiveEventLoop, (session, show): (Session, Show), cause: Error) {
        self.rebuilds += 1;
        if self.rebuilds > MAX_REBUILDS_IN_A_ROW {
            return self.stop(event_loop, cause.context("the GPU keeps failing"));
        }
        self.lost = Some(Lost { session, show, cause, next_attempt: Instant::now() + REBUILD_WAIT });
    }
}

impl ApplicationHandler<Message> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((mut show, options, proxy)) = self.waiting.take() else { return };
        match Session::open(event_loop, &mut show, options, proxy)
            .and_then(|session| App::light(session, show).map_err(|failed| failed.2))
        {
            Ok(app) => self.app = Some(app),
            Err(error) => self.stop(event_loop, error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        if event == WindowEvent::CloseRequested && self.app.is_none() {
            event_loop.exit();
        } else if let Some(Err(cause)) = self.app.as_mut().map(|app| app.handle(window, &event))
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
        if let Some(Lost { session, show, cause, .. }) = self.lost.take_if(|lost| lost.next_attempt <= Instant::now()) {
            match App::light(session, show) {
                Ok(app) => self.app.insert(app).rig.show.news.tell(format!("{cause}; it has been rebuilt")),
                Err(failed) => self.rebuild_soon(event_loop, (failed.0, failed.1), cause),
            }
        }
        if let Some(app) = &mut self.app {
            // Here as well as in a frame, since a hidden window may get none.
            app.rig.catch_up();
            app.do_chores();
            let outcome = app.follow_the_panel(event_loop);
            app.rig.show.news.report(outcome);
        }
        match (&mut self.app, &self.lost) {
            (Some(app), _) if app.wants_to_quit => event_loop.exit(),
            (Some(app), _) => event_loop.set_control_flow(app.schedule.control_flow(&app.session.window)),
            (None, Some(lost)) => event_loop.set_control_flow(ControlFlow::WaitUntil(lost.next_attempt)),
            (None, None) => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        let running = self.app.as_mut().map(|app| app.session.keep_work(&mut app.rig.show));
        if let Some(Err(error)) = running.or(self.lost.as_mut().map(|lost| lost.session.keep_work(&mut lost.show))) {
            say(format_args!("lieska: {error:#}"));
        }
        if self.app.as_ref().is_some_and(|app| app.export.is_some()) {
            crate::unfinished::abandon(0, "the unfinished export was abandoned");
        }
        self.app.take().map(App::put_out);
    }
}
