//! The window: a shell around the library's controller. `events.rs` is its event loop, and `app.rs`
//! turns events into commands and carries out their effects.

mod app;
mod brush;
mod chores;
mod dialogs;
mod display;
mod events;
mod frame;
mod keys;
mod messages;
mod overlay;
mod panel;
mod projector;
mod reload;
mod schedule;
mod session;
mod shelf;
mod underlay;
mod watch;

pub use events::run;
