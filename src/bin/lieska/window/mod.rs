//! The window: a shell around the library's controller. `events.rs` is its event loop, and `app.rs`
//! turns events into commands and carries out their effects.

mod app;
mod brush;
mod controls;
mod display;
mod events;
mod keys;
mod overlay;
mod panel;
mod projector;
mod reload;
mod saving;
mod schedule;
mod session;
mod watch;

pub use events::run;
