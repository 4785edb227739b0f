//! Overlaps drawing, encoding and writing. Frames are dealt to the encoding lanes in turn and
//! gathered in the same order, and each lane holds only a few, so memory does not grow.

use std::sync::mpsc::sync_channel;
use std::thread;

use anyhow::{Result, anyhow};
use lieska::PendingPicture;

use super::Plan;

/// The pixels that all lanes together may be working on: two 8K frames.
const MAX_PIXELS_IN_LANES: usize = 1 << 26;

pub fn run(
    plan: &Plan,
    first: Vec<u8>,
    mut draw: impl FnMut() -> Result<PendingPicture>,
    encode: impl Fn(Vec<u8>) -> Result<Vec<u8>> + Sync,
    mut write: impl FnMut(&[u8]) -> Result<()> + Send,
) -> Result<()> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let lanes = cores.min(MAX_PIXELS_IN_LANES / plan.size.count()).max(1);
    let (encode, later_frames) = (&encode, plan.timeline.frames as usize - 1);
    thread::scope(|scope| {
        let start_lane = |_| {
            let (to_lane, pictures) = sync_channel::<PendingPicture>(0);
            let (to_writer, encoded) = sync_channel(0);
            scope.spawn(move || {
                pictures
                    .iter()
                    .all(|picture| to_writer.send(picture.wait().map_err(Into::into).and_then(encode)).is_ok())
            });
            (to_lane, encoded)
        };
        let (inlets, outlets): (Vec<_>, Vec<_>) = (0..lanes).map(start_lane).unzip();
        let writer = scope.spawn(move || {
            write(&encode(first)?)?;
            outlets.iter().cycle().map_while(|outlet| outlet.recv().ok()).try_for_each(|frame| write(&frame?))
        });

        for inlet in inlets.iter().cycle().take(later_frames) {
            // A lane closes when the writer has failed, and the writer has the reason.
            if inlet.send(draw()?).is_err() {
                break;
            }
        }
        drop(inlets);
        writer.join().map_err(|_| anyhow!("the encoder crashed"))?
    })
}
