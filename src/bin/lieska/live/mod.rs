//! A fire that burns in real time, for the window and for a stream: its files, its sound, and the
//! commands that come from outside.

mod inbox;
mod lines;
mod news;
mod osc;
mod projector;
mod reload;
mod rig;
pub mod shelf;
mod show;
mod watch;

pub use news::Item;
pub use rig::{MAX_REBUILDS_IN_A_ROW, REBUILD_WAIT, Rig};
pub use show::{Outlet, Show};
