//! Takes commands and the time, and says what must happen. It touches no window, clock, thread or
//! file, so keys, a panel, a socket and a web page can all drive a fire through it.

mod command;
mod dispatch;
mod editing;
mod history;
mod pace;
mod queue;
mod request;
mod state;
mod words;

pub use command::{Action, Change, Command, Effect, Gesture};
pub use pace::Pace;
pub use queue::Queue;
pub use request::Request;
pub use state::Controller;
