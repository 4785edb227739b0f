//! Overlaps drawing, encoding and writing. Frames are dealt to the encoding lanes in turn and
//! gathered in the same order, and each lane holds only a few, so memory does not grow.

use std::sync::mpsc::sync_channel;
use std::thread;

use super::plan::Export;
use super::turn::Turn;
use crate::{Error, PendingPicture, Result};

/// The pixels that all lanes together may be working on: two 8K frames.
const MAX_PIXELS_IN_LANES: usize = 1 << 26;
/// A frame is held as a readback buffer, as pixels, as converted pixels and twice while encoded.
const COPIES_IN_A_LANE: usize = 5;

fn lane_count(export: &Export) -> usize {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    cores.min(MAX_PIXELS_IN_LANES / export.size.count()).max(1)
}

/// A failed allocation would end the program with no chance to remove its file, so ask first.
pub fn check_memory(export: &Export) -> Result<()> {
    let bytes =
        4 * export.size.count() * COPIES_IN_A_LANE * (lane_count(export) + 1).min(export.timeline.frames as usize);
    let mut trial = Vec::<u8>::new();
    trial
        .try_reserve(bytes)
        .map_err(|_| Error::Export(format!("out of memory: frames of {} need {} MiB", export.size, bytes >> 20)))?;
    std::hint::black_box(trial);
    Ok(())
}

pub async fn run<Encoded: Send>(
    export: &Export,
    first: Vec<u8>,
    mut draw: impl FnMut() -> Result<PendingPicture>,
    encode: impl Fn(Turn, Vec<u8>) -> Result<Encoded> + Sync,
    write: impl FnOnce(&mut dyn Iterator<Item = Result<Encoded>>) -> Result<()> + Send,
) -> Result<()> {
    let (encode, (first_turn, turns)) = (&encode, Turn::first_and_rest(export.timeline.frames));
    thread::scope(|scope| {
        let start_lane = |_| {
            let (to_lane, pictures) = sync_channel::<(Turn, PendingPicture)>(0);
            let (to_writer, encoded) = sync_channel(0);
            let encode = move |(turn, picture): (Turn, PendingPicture)| encode(turn, picture.wait()?);
            scope.spawn(move || pictures.iter().all(|picture| to_writer.send(encode(picture)).is_ok()));
            (to_lane, encoded)
        };
        let (inlets, outlets): (Vec<_>, Vec<_>) = (0..lane_count(export)).map(start_lane).unzip();
        let writer = scope.spawn(move || {
            let later = outlets.iter().cycle().map_while(|outlet| outlet.recv().ok());
            write(&mut std::iter::once(encode(first_turn, first)).chain(later))
        });

        for (turn, inlet) in turns.zip(inlets.iter().cycle()) {
            // A lane closes when the writer has failed, and the writer has the reason.
            if inlet.send((turn, draw()?)).is_err() {
                break;
            }
        }
        drop(inlets);
        writer.join().map_err(|_| Error::Export("the encoder crashed".into()))?
    })
}
