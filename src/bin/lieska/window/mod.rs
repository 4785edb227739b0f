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
mod watch;

use anyhow::{Result, anyhow};
use app::App;
use reload::{Loaded, Request};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use crate::cli::SceneOptions;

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
    let mut handler = Handler { waiting: Some((loaded, adapter, proxy)), app: None, outcome: Ok(()) };
    event_loop.run_app(&mut handler)?;
    handler.outcome
}

struct Handler {
    /// winit allows no window until its loop has started.
    waiting: Option<(Loaded, Option<String>, EventLoopProxy<Message>)>,
    app: Option<App>,
    outcome: Result<()>,
}

impl Handler {
    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() && self.outcome.is_ok() {
            self.outcome = result;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Message> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((loaded, adapter, proxy)) = self.waiting.take() {
            let opened = App::open(event_loop, loaded, adapter, proxy).map(|app| self.app = Some(app));
            self.stop_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let result = self.app.as_mut().map_or(Ok(()), |app| app.handle(&event));
        self.stop_on_error(event_loop, result);
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        if let Some(app) = &mut self.app {
            app.receive(message);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &mut self.app {
            Some(app) if app.wants_to_quit => event_loop.exit(),
            Some(app) => event_loop.set_control_flow(app.schedule()),
            None => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(app) = self.app.take() {
            app.close();
        }
    }
}
