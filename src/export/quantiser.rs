//! A GIF's colours. Every frame has the same ones, so nothing flickers.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::plan::Export;
use crate::{Face, Role, Scene};

/// The index of clear pixels, when there is alpha. GIF has no partly clear ones.
pub const CLEAR: u8 = 0;
/// About how many of the first frame's pixels the colours are chosen from.
const SAMPLES: usize = 60_000;
/// Clear pixels take the dim flames and the glow with them, and the rest needs fewer colours.
const SOLID_FLAME_COLOURS: usize = 104;

type Rgba = [u8; 4];

pub struct Quantiser {
    pub table: Vec<[u8; 3]>,
    has_alpha: bool,
    /// For each 24-bit colour that has been seen, its index plus one.
    seen: Vec<AtomicU16>,
}

impl Quantiser {
    pub fn new(export: &Export, count: u16, scene: &Scene, first_frame: &[u8]) -> Self {
        let has_alpha = export.channels.has_alpha();
        let table = colours(count.into(), scene, first_frame.as_chunks().0, has_alpha);
        Self { table, has_alpha, seen: (0..1 << 24).map(|_| AtomicU16::new(0)).collect() }
    }

    /// An index that no pixel of an opaque picture gets, since an earlier one has the same colour.
    pub fn spare(&self) -> Option<u8> {
        (0..self.table.len())
            .position(|index| self.table[..index].contains(&self.table[index]))
            .map(|index| index as u8)
    }

    pub fn indices(&self, pixels: &[u8]) -> Vec<u8> {
        let index_of = |&[r, g, b, alpha]: &Rgba| {
            if alpha < 128 {
                return CLEAR;
            }
            let known = &self.seen[u32::from_be_bytes([0, r, g, b]) as usize];
            if known.load(Relaxed) == 0 {
                let distance =
                    |&i: &usize| (0..3).map(|c| u32::from(self.table[i][c].abs_diff([r, g, b][c])).pow(2)).sum::<u32>();
                let first = usize::from(self.has_alpha);
                known.store((first..self.table.len()).min_by_key(distance).unwrap_or(0) as u16 + 1, Relaxed);
            }
            (known.load(Relaxed) - 1) as u8
        };
        pixels.as_chunks().0.iter().map(index_of).collect()
    }
}

/// The palette's own colours if the picture has no others, and otherwise so many that suit it best.
fn colours(count: usize, scene: &Scene, frame: &[Rgba], has_alpha: bool) -> Vec<[u8; 3]> {
    let settings = scene.settings();
    let entries = scene.palette().premultiplied(false, settings.palette_stepped);
    let is_exact = settings.palette_stepped || (settings.is_plain() && !has_alpha && count == entries.len());
    let has_own_colours = matches!(settings.face, Face::Own | Face::Paper) || scene.has(Role::Tint);
    if is_exact && !has_own_colours {
        return entries.map(|[r, g, b, _]| [r, g, b]).into();
    }
    let count = if has_alpha && !has_own_colours { count.min(SOLID_FLAME_COLOURS) } else { count };
    let solid: Vec<Rgba> = frame.iter().filter(|pixel| pixel[3] >= 128).map(|&[r, g, b, _]| [r, g, b, 255]).collect();
    // Later frames may reach parts of the palette that the first does not.
    let mut samples = entries.repeat(SAMPLES / 256 / 4);
    samples.extend(solid.iter().step_by(solid.len() / SAMPLES + 1));
    let chosen = color_quant::NeuQuant::new(1, count - 2, samples.as_flattened()).color_map_rgb();
    // The background is most of the picture, and has to be exact. So it follows the clear index.
    let cold = [entries[0][0], entries[0][1], entries[0][2]];
    [&[cold; 2], chosen.as_chunks().0].concat()
}
