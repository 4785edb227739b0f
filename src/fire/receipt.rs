//! Finds out whether an encoder was submitted or dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) struct Receipt(Arc<AtomicBool>);

impl Receipt {
    pub fn new(encoder: &wgpu::CommandEncoder) -> Self {
        let has_run = Arc::new(AtomicBool::new(false));
        let in_encoder = has_run.clone();
        encoder.on_submitted_work_done(move || in_encoder.store(true, Ordering::Relaxed));
        Self(has_run)
    }

    /// Whether the encoder's work was done; `None` while it still may be. A dropped encoder drops
    /// its callback without calling it.
    pub fn has_run(&mut self) -> Option<bool> {
        Arc::get_mut(&mut self.0).map(|has_run| *has_run.get_mut())
    }
}
