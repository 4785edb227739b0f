//! Stands in for `lanes.rs` in a browser, which has no threads. Frames are encoded one by one, and
//! kept until the last.

use super::plan::Export;
use super::turn::Turn;
use crate::{PendingPicture, Result};

/// A browser's tab cannot be asked how much memory is left.
pub fn check_memory(_: &Export) -> Result<()> {
    Ok(())
}

pub async fn run<Encoded>(
    export: &Export,
    first: Vec<u8>,
    mut draw: impl FnMut() -> Result<PendingPicture>,
    encode: impl Fn(Turn, Vec<u8>) -> Result<Encoded>,
    write: impl FnOnce(&mut dyn Iterator<Item = Result<Encoded>>) -> Result<()>,
) -> Result<()> {
    let (first_turn, turns) = Turn::first_and_rest(export.timeline.frames);
    let mut frames = vec![encode(first_turn, first)?];
    for turn in turns {
        frames.push(encode(turn, draw()?.pixels().await?)?);
    }
    write(&mut frames.into_iter().map(Ok))
}
