//! When the next frame and the next title are due.

use std::time::{Duration, Instant};

use winit::event_loop::ControlFlow;
use winit::window::Window;

/// How often a hidden window looks whether it still is. Not every system says when it returns.
const HIDDEN_POLL: Duration = Duration::from_millis(250);
const RETRY: Duration = Duration::from_millis(30);
const TITLE_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Schedule {
    pub has_drawn: bool,
    next_frame: Option<Instant>,
    titled: Option<Instant>,
}

impl Schedule {
    /// Makes sure that a frame is coming.
    pub fn wake(&mut self) {
        self.next_frame.get_or_insert_with(Instant::now);
    }

    /// Asks for a frame if one is due, and says how long the event loop may sleep.
    pub fn control_flow(&mut self, window: &Window) -> ControlFlow {
        if self.next_frame.take_if(|due| *due <= Instant::now()).is_some() {
            window.request_redraw();
        }
        self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil)
    }

    pub fn skipped(&mut self, is_hidden: bool) {
        self.next_frame = Some(Instant::now() + if is_hidden { HIDDEN_POLL } else { RETRY });
    }

    /// `wait` is how long the picture will stay as it is; `None` if until the next event.
    pub fn drew(&mut self, window: &Window, started: Instant, wait: Option<Duration>) {
        // A little under the screen's own, so that it only holds back displays that have no vsync.
        let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let shortest = Duration::from_secs(950) / millihertz.filter(|&rate| rate > 0).unwrap_or(60_000);
        (self.has_drawn, self.next_frame) = (true, wait.map(|wait| started + wait.max(shortest)));
        // Windows runs a loop of its own while a window is dragged. It delivers redraws, and no timers.
        if cfg!(windows) && wait == Some(Duration::ZERO) {
            window.request_redraw();
        }
    }

    pub fn retitle_soon(&mut self) {
        self.titled = None;
    }

    pub fn is_title_due(&mut self) -> bool {
        let is_due = self.titled.is_none_or(|titled| titled.elapsed() >= TITLE_INTERVAL);
        self.titled = if is_due { Some(Instant::now()) } else { self.titled };
        is_due
    }
}
