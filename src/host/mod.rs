//! Helpers for programs that have no renderer of their own: a GPU, and pictures read back from it.

mod camera;
mod gpu;
mod offscreen;

pub use camera::{Camera, PendingPicture};
pub use gpu::Gpu;
pub use offscreen::Offscreen;
