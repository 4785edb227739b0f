//! Moving pictures, read a frame at a time.

use std::sync::Arc;
use std::time::Duration;

use super::size::Size;
use crate::Result;

/// A clip's frames from its start. An error ends them.
pub type Frames = Box<dyn Iterator<Item = Result<Still>>>;

/// One frame of a clip.
pub struct Still {
    /// Its size.
    pub size: Size,
    /// RGBA8 with straight alpha, top row first.
    pub pixels: Vec<u8>,
    /// How long it shows.
    pub length: Duration,
}

/// An animation, a numbered sequence or a video. It holds no frame, so its length costs no memory.
#[derive(Clone)]
pub struct Clip {
    /// How long it plays.
    pub length: Duration,
    /// The frame rate that shows all its frames.
    pub per_second: f64,
    /// Starts reading it.
    pub open: Arc<dyn Fn() -> Result<Frames> + Send + Sync>,
}
