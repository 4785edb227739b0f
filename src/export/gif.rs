//! GIF. Without alpha, a frame holds only what has changed.

use std::io::{BufWriter, Write};
use std::ops::Range;
use std::time::Duration;

use gif::{DisposalMethod, Frame};

use super::plan::Export;
use super::quantiser::{CLEAR, Quantiser};
use super::turn::Turn;
use crate::{Error, Result};

/// Fewer unchanged pixels in a row than this take more bytes to leave out than to repeat.
const SHORTEST_GAP: usize = 8;

impl From<gif::EncodingError> for Error {
    fn from(error: gif::EncodingError) -> Self {
        match error {
            gif::EncodingError::Io(cause) => cause.into(),
            other => Self::Export(other.to_string()),
        }
    }
}

pub fn compress(export: &Export, quantiser: &Quantiser, pixels: &[u8], turn: Turn) -> Frame<'static> {
    let indices = quantiser.indices(pixels);
    let whole =
        |indices| Frame::from_indexed_pixels(export.size.width as u16, export.size.height as u16, indices, None);
    let mut frame = if export.channels.has_alpha() {
        // Otherwise each frame would show through the next one's clear pixels.
        Frame { dispose: DisposalMethod::Background, transparent: Some(CLEAR), ..whole(indices) }
    } else if let Some(shown) = turn.trade(indices.clone()) {
        changes(&shown, &indices, export.size.width as usize, quantiser.spare())
    } else {
        whole(indices)
    };
    frame.make_lzw_pre_encoded();
    frame
}

/// Takes what [`compress`] made of each frame.
pub fn write(
    export: &Export,
    table: &[[u8; 3]],
    frames: impl Iterator<Item = Result<Frame<'static>>>,
    out: impl Write,
) -> Result<()> {
    let (width, height) = (export.size.width as u16, export.size.height as u16);
    let mut encoder = gif::Encoder::new(BufWriter::new(out), width, height, table.as_flattened())?;
    if export.timeline.repeats() {
        encoder.set_repeat(gif::Repeat::Infinite)?;
    }
    for (index, frame) in (0..).zip(frames) {
        let delay = export.timeline.rate.units_in(index, Duration::from_millis(10)) as u16;
        encoder.write_lzw_pre_encoded_frame(&Frame { delay, ..frame? })?;
    }
    Ok(encoder.into_inner()?.flush()?)
}

/// The box around what differs. Within it, the `spare` index lets long stretches of `shown` through.
fn changes(shown: &[u8], wanted: &[u8], width: usize, spare: Option<u8>) -> Frame<'static> {
    let in_row = |y: usize, columns: &Range<usize>| y * width + columns.start..y * width + columns.end;
    let rows = span(wanted.len() / width, |y| shown[in_row(y, &(0..width))] != wanted[in_row(y, &(0..width))]);
    let columns = span(width, |x| rows.clone().any(|y| shown[y * width + x] != wanted[y * width + x]));
    let pixels = rows.clone().flat_map(|y| in_row(y, &columns)).map(|at| (wanted[at], wanted[at] == shown[at]));
    let mut buffer = Vec::with_capacity(rows.len() * columns.len());
    for stretch in Vec::from_iter(pixels).chunk_by(|a, b| a.1 == b.1) {
        let gap = spare.filter(|_| stretch[0].1 && stretch.len() >= SHORTEST_GAP);
        buffer.extend(stretch.iter().map(|&(index, _)| gap.unwrap_or(index)));
    }
    let [left, top, width, height] = [columns.start, rows.start, columns.len(), rows.len()].map(|side| side as u16);
    Frame { left, top, ..Frame::from_indexed_pixels(width, height, buffer, spare) }
}

/// From the first that differs to the last. A frame cannot be empty, so with none it is the first of all.
fn span(count: usize, differs: impl Fn(usize) -> bool) -> Range<usize> {
    (0..count).position(&differs).unwrap_or(0)..(0..count).rposition(&differs).unwrap_or(0) + 1
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn changes_turn_one_picture_into_the_next(
            (width, height, spare) in (1..30usize, 1..9usize, prop::option::of(Just(9))),
            edits in prop::collection::vec((0..999usize, 0..4u8), 0..12),
        ) {
            let mut shown = Vec::from_iter((0..width * height).map(|index| (index % 3) as u8));
            let mut wanted = shown.clone();
            edits.iter().for_each(|&(place, index)| wanted[place % (width * height)] = index);
            let frame = changes(&shown, &wanted, width, spare);
            prop_assert!(!frame.buffer.is_empty() && (edits.len() > 1 || frame.buffer.len() == 1));
            for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
                let solid = (usize::from(frame.left)..).zip(row).filter(|&(_, &index)| Some(index) != frame.transparent);
                solid.for_each(|(x, &index)| shown[width * y + x] = index);
            }
            prop_assert_eq!(shown, wanted);
        }
    }
}
