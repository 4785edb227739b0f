//! Stands in for `lanes.rs` in a browser, which has no threads. Frames are encoded one by one, and
//! kept until the last.

use super::plan::Export;
use crate::{PendingPicture, Result};

/// A browser's tab cannot be asked how much memory is left.
pub fn check_memory(_: &Export) -> Result<()> {
    Ok(())
}

pub async fn run(
    export: &Export,
    first: Vec<u8>,
    mut draw: impl FnMut() -> Result<PendingPicture>,
    encode: impl Fn(u32, Vec<u8>) -> Result<Vec<u8>>,
    write: impl FnOnce(&mut dyn Iterator<Item = Result<Vec<u8>>>) -> Result<()>,
) -> Result<()> {
    let mut frames = vec![encode(0, first)?];
    for frame in 1..export.timeline.frames {
        frames.push(encode(frame, draw()?.pixels().await?)?);
    }
    write(&mut frames.into_iter().map(Ok))
}
