//! Turns what a device objects to into an error, and leaves the host's own error handler alone.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use wgpu::ErrorFilter;

use crate::{Error, Result};

/// Runs `work`, and fails if the device objects to anything that it does on this thread.
///
/// Native drivers answer at once. A browser answers later, so there the host's own scope has to hear it.
pub(crate) fn checked<T>(device: &wgpu::Device, work: impl FnOnce() -> Result<T>) -> Result<T> {
    if cfg!(target_family = "wasm") {
        return work();
    }
    let filters = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory];
    let scopes = filters.map(|filter| device.push_error_scope(filter));
    let mut result = work();
    for scope in scopes.into_iter().rev() {
        if let Poll::Ready(Some(objection)) = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            // What ran out of memory is invalid from then on, so the first objection is the cause.
            result = result.and(Err(Error::Gpu(explain(&objection))));
        }
    }
    result
}

pub(crate) fn explain(error: &wgpu::Error) -> String {
    match error {
        wgpu::Error::OutOfMemory { .. } => "the GPU ran out of memory; try a smaller --size or a larger --cell".into(),
        other => format!("the GPU refused: {}", other.to_string().trim_end()),
    }
}
