//! Overlaps drawing, encoding and writing. Frames are dealt to the encoding lanes in turn and
//! gathered in the same order, and each lane holds only a few, so memory does not grow.

use std::sync::mpsc::sync_channel;
use std::thread;

use anyhow::{Result, anyhow};
use lieska::PendingPicture;

use super::Plan;

/// The pixels that all lanes together may be working on: two 8K frames.
const MAX_PIXELS_IN_LANES: usize = 1 << 26;
/// A frame is held as a readback buffer, as pixels, as converted pixels and twice while encoded.
const COPIES_IN_A_LANE: usize = 5;

fn lane_count(plan: &Plan) -> usize {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    cores.min(MAX_PIXELS_IN_LANES / plan.size.count()).max(1)
}

/// A failed allocation would end the program with no chance to remove its file, so ask first.
pub fn check_memory(plan: &Plan) -> Result<()> {
    let bytes = 4 * plan.size.count() * COPIES_IN_A_LANE * (lane_count(plan) + 1).min(plan.timeline.frames as usize);
    let mut trial = Vec::<u8>::new();
    trial.try_reserve(bytes).map_err(|_| anyhow!("out of memory: frames of {} need {} MiB", plan.size, bytes >> 20))?;
    std::hint::black_box(trial);
    Ok(())
}

pub fn run(
    plan: &Plan,
    first: Vec<u8>,
    mut draw: impl FnMut() -> Result<PendingPicture>,
    encode: impl Fn(Vec<u8>) -> Result<Vec<u8>> + Sync,
    mut write: impl FnMut(&[u8]) -> Result<()> + Send,
) -> Result<()> {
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
        let (inlets, outlets): (Vec<_>, Vec<_>) = (0..lane_count(plan)).map(start_lane).unzip();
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
