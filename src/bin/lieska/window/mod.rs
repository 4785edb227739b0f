//! The window: a shell around a live fire. `events.rs` is its event loop, `input.rs` turns events into
//! commands, and `frame.rs` draws.

mod app;
mod brush;
mod chores;
mod dialogs;
mod display;
mod events;
mod frame;
mod gui;
mod input;
mod keys;
mod messages;
mod panel;
mod placing;
mod schedule;
mod session;
mod underlay;

pub use events::run;
