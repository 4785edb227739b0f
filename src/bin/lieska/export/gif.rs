//! GIF. Every frame has the same colours, so nothing flickers.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use lieska::{Face, Scene};

use super::{Channels, Encode, Finished, Plan, Sink};
use crate::output::Staged;

const TABLE_BYTES: usize = 3 * 256;
/// The index of clear pixels, when there is alpha. GIF has no partly clear ones.
const CLEAR: u8 = 0;
/// About how many of the first frame's pixels the colours are chosen from.
const SAMPLES: usize = 60_000;

type Rgba = [u8; 4];

/// Encodes a frame as the colour table, followed by the compressed indices.
pub fn encoder(plan: &Plan, scene: &Scene, first_frame: &[u8]) -> Encode {
    let has_alpha = plan.channels == Channels::Rgba;
    let table = colours(scene, first_frame.as_chunks().0, has_alpha);
    // For each 24-bit colour that has been seen, its index plus one.
    let seen: Vec<AtomicU16> = (0..1 << 24).map(|_| AtomicU16::new(0)).collect();
    let (width, height) = (plan.size.width as u16, plan.size.height as u16);

    Box::new(move |pixels| {
        let index_of = |&[r, g, b, alpha]: &Rgba| {
            if alpha < 128 {
                return CLEAR;
            }
            let known = &seen[u32::from_be_bytes([0, r, g, b]) as usize];
            if known.load(Relaxed) == 0 {
                let distance =
                    |&i: &usize| (0..3).map(|c| u32::from(table[i][c].abs_diff([r, g, b][c])).pow(2)).sum::<u32>();
                known.store((usize::from(has_alpha)..256).min_by_key(distance).unwrap_or(0) as u16 + 1, Relaxed);
            }
            (known.load(Relaxed) - 1) as u8
        };
        let buffer = pixels.as_chunks().0.iter().map(index_of).collect();
        let mut frame = gif::Frame { width, height, buffer: Cow::Owned(buffer), ..Default::default() };
        frame.make_lzw_pre_encoded();
        Ok([table.as_flattened(), &frame.buffer].concat())
    })
}

/// The palette's own colours if the picture has no others, and otherwise the 256 that suit it best.
fn colours(scene: &Scene, frame: &[Rgba], has_alpha: bool) -> [[u8; 3]; 256] {
    let settings = scene.settings();
    let entries = scene.palette().premultiplied(false, settings.palette_stepped);
    let is_exact = settings.palette_stepped || (settings.is_plain() && !has_alpha);
    if is_exact && settings.face != Face::Own {
        return entries.map(|[r, g, b, _]| [r, g, b]);
    }
    let solid: Vec<Rgba> = frame.iter().filter(|pixel| pixel[3] >= 128).map(|&[r, g, b, _]| [r, g, b, 255]).collect();
    // Later frames may reach parts of the palette that the first does not.
    let mut samples = entries.repeat(SAMPLES / 256 / 4);
    samples.extend(solid.iter().step_by(solid.len() / SAMPLES + 1));
    let chosen = color_quant::NeuQuant::new(1, 254, samples.as_flattened()).color_map_rgb();
    // The background is most of the picture, and has to be exact. So it follows the clear index.
    let cold = [entries[0][0], entries[0][1], entries[0][2]];
    std::array::from_fn(|index| index.checked_sub(2).map_or(cold, |index| chosen.as_chunks().0[index]))
}

pub struct Animation {
    /// The header holds the colours, so the encoder starts with the first frame.
    file: File,
    encoder: Option<gif::Encoder<BufWriter<File>>>,
    staged: Staged,
    plan: Plan,
    frames_written: u32,
}

impl Animation {
    pub fn create(plan: &Plan) -> Result<Self> {
        let (staged, file) = Staged::create(&plan.path, &plan.inputs)?;
        Ok(Self { file, encoder: None, staged, plan: plan.clone(), frames_written: 0 })
    }
}

impl Sink for Animation {
    fn write(&mut self, frame: &[u8]) -> Result<()> {
        let (table, indices) = frame.split_at(TABLE_BYTES);
        let (width, height) = (self.plan.size.width as u16, self.plan.size.height as u16);
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            none => {
                let encoder =
                    none.insert(gif::Encoder::new(BufWriter::new(self.file.try_clone()?), width, height, table)?);
                encoder.set_repeat(gif::Repeat::Infinite)?;
                encoder
            }
        };
        let has_alpha = self.plan.channels == Channels::Rgba;
        let delay = self.plan.timeline.rate.units_in(self.frames_written, Duration::from_millis(10)) as u16;
        self.frames_written += 1;
        Ok(encoder.write_lzw_pre_encoded_frame(&gif::Frame {
            width,
            height,
            delay,
            // Otherwise each frame would show through the next one's clear pixels.
            dispose: gif::DisposalMethod::Background,
            transparent: has_alpha.then_some(CLEAR),
            buffer: Cow::Borrowed(indices),
            ..Default::default()
        })?)
    }

    fn finish(self: Box<Self>) -> Result<Finished> {
        if let Some(encoder) = self.encoder {
            encoder.into_inner()?.flush()?;
        }
        Ok(vec![self.staged].into())
    }
}
