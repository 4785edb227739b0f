//! Turns the GPU's premultiplied RGBA into the bytes that a file holds.

use super::plan::{Channels, Format};
use crate::Scene;

pub(super) enum Converter {
    Unchanged,
    RedOnly,
    WithoutAlpha,
    Straighten {
        /// For each alpha, every premultiplied value divided by it.
        divided: Vec<[u8; 256]>,
        /// What fully clear pixels become.
        clear: [u8; 4],
    },
}

impl Converter {
    pub fn new(channels: Channels, format: Format, scene: &Scene) -> Self {
        match (channels, format) {
            (Channels::Heat, format) if !matches!(format, Format::Gif { .. }) => Self::RedOnly,
            (Channels::Straight, _) => Self::straightening(scene),
            (Channels::Opaque, Format::Png | Format::Apng | Format::Sheet { .. }) => Self::WithoutAlpha,
            _ => Self::Unchanged,
        }
    }

    fn straightening(scene: &Scene) -> Self {
        let row = |alpha: usize| std::array::from_fn(|value| ((255 * value + alpha / 2) / alpha.max(1)).min(255) as u8);
        let divided: Vec<[u8; 256]> = (0..256).map(row).collect();
        // Scaling and video mix clear pixels into their neighbours, and black would leave a fringe.
        let is_stepped = scene.settings().palette_stepped;
        let entries = scene.palette().premultiplied(true, is_stepped);
        let faint = entries.into_iter().find(|entry| entry[3] >= 32 && !is_stepped).unwrap_or_default();
        let [r, g, b, _] = faint.map(|channel| divided[usize::from(faint[3])][usize::from(channel)]);
        Self::Straighten { divided, clear: [r, g, b, 0] }
    }

    pub fn apply(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        let pixels = bytes.as_chunks_mut::<4>().0;
        match self {
            Self::Unchanged => {}
            Self::RedOnly => return pixels.iter().map(|pixel| pixel[0]).collect(),
            Self::WithoutAlpha => {
                return pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>().into_flattened();
            }
            Self::Straighten { divided, clear } => {
                for pixel in pixels {
                    let ([r, g, b, alpha], row) = (*pixel, &divided[usize::from(pixel[3])]);
                    let [r, g, b] = [r, g, b].map(|channel| row[usize::from(channel)]);
                    *pixel = if alpha == 0 { *clear } else { [r, g, b, alpha] };
                }
            }
        }
        bytes
    }
}

impl Channels {
    /// What turns this scene's pictures, as a [`Camera`](crate::Camera) takes them, into raw frames.
    pub fn converter(self, scene: &Scene) -> impl Fn(Vec<u8>) -> Vec<u8> + use<> {
        let converter = Converter::new(self, Format::Raw, scene);
        move |pixels| converter.apply(pixels)
    }
}

/// The largest difference of any channel.
pub fn difference(a: &[u8], b: &[u8]) -> u8 {
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).fold(0, u8::max)
}
