//! Tells a picture's ink from its background. Pixels here are premultiplied.

use crate::scene::choices::FuelFrom;
use crate::scene::plane::Rgba;
use crate::scene::size::Size;

/// Differences from the background up to this are JPEG noise or paper grain.
const NOISE: u8 = 12;
/// The least contrast that a clip is taken to reach.
const CLIP_CONTRAST: u8 = 200;

#[derive(Clone, Copy)]
pub(super) enum Ink {
    /// Whatever is opaque.
    Opaque,
    /// Whatever differs from `background`, by up to `contrast`.
    Unlike { background: [u8; 3], contrast: u8 },
}

impl Ink {
    /// Fails with the reason why there is no ink.
    pub fn find(pixels: &[Rgba], size: Size, from: FuelFrom) -> Result<Self, &'static str> {
        if pixels.iter().all(|pixel| pixel[3] == 0) {
            return Err("it is wholly transparent");
        }
        let on_border =
            |&((x, y), _): &((u32, u32), &Rgba)| x % (size.width - 1).max(1) == 0 || y % (size.height - 1).max(1) == 0;
        // The outermost pixels of an opaque SVG can be a little clear, so they do not count.
        let clear = size.points().zip(pixels).filter(|point| !on_border(point) && point.1[3] < 200).count();
        let background = match from {
            FuelFrom::Alpha => return Ok(Self::Opaque),
            FuelFrom::Auto if clear * 200 > pixels.len() => return Ok(Self::Opaque),
            FuelFrom::Dark => extremes(pixels).map_or([255; 3], |[_, lightest]| lightest),
            FuelFrom::Light => extremes(pixels).map_or([0; 3], |[darkest, _]| darkest),
            FuelFrom::Auto => {
                let mut border: Vec<[u8; 3]> =
                    size.points().zip(pixels).filter(on_border).map(|(_, &p)| straight(p)).collect();
                border.sort_by_key(lightness);
                border[border.len() / 2]
            }
        };
        match (pixels.iter().map(|&pixel| difference(pixel, background)).max().unwrap_or(0), from) {
            (contrast, _) if contrast > NOISE => Ok(Self::Unlike { background, contrast }),
            (_, FuelFrom::Dark) => Err("fuel-from is dark, and no part of it is dark"),
            (_, FuelFrom::Light) => Err("fuel-from is light, and no part of it is light"),
            _ => Err("it is one flat colour (fuel-from=alpha burns all of it)"),
        }
    }

    /// For a clip, from its first frame, which may well be empty or faint.
    pub fn of_clip(pixels: &[Rgba], size: Size, from: FuelFrom) -> Self {
        match (Self::find(pixels, size, from), from) {
            (Ok(Self::Unlike { background, contrast }), _) => {
                Self::Unlike { background, contrast: contrast.max(CLIP_CONTRAST) }
            }
            (Err(_), FuelFrom::Dark) => Self::Unlike { background: [255; 3], contrast: CLIP_CONTRAST },
            (Err(_), FuelFrom::Light) => Self::Unlike { background: [0; 3], contrast: CLIP_CONTRAST },
            (Err(_), _) if pixels[0][3] > 0 => {
                Self::Unlike { background: straight(pixels[0]), contrast: CLIP_CONTRAST }
            }
            _ => Self::Opaque,
        }
    }

    /// Whether a cut-out picture has clearly lighter and darker parts, specks aside.
    pub fn has_inner_detail(&self, pixels: &[Rgba]) -> bool {
        let Self::Opaque = self else { return false };
        let mut tones: Vec<u32> = opaque_colours(pixels).map(|colour| lightness(&colour)).collect();
        tones.sort_unstable();
        let specks = tones.len() / 50;
        matches!(&tones[specks..tones.len() - specks], [dark, .., light] if light - dark > 150)
    }

    /// The pixel with its background made clear.
    pub fn cut_out(&self, pixel: Rgba) -> Rgba {
        let &Self::Unlike { background, contrast } = self else { return pixel };
        // Full from 60% of the contrast up, so that a logo's paler colours burn as its strongest do.
        let share = f32::from(difference(pixel, background)) / f32::from(contrast);
        let coverage = ((share - 0.12) / 0.48).clamp(0.0, 1.0);
        let [r, g, b] = straight(pixel);
        [r, g, b, 255].map(|channel| (f32::from(channel) * coverage).round() as u8)
    }
}

/// The darkest and the lightest of the opaque colours, if they are far apart. Paper is seldom pure
/// white, nor ink pure black.
fn extremes(pixels: &[Rgba]) -> Option<[[u8; 3]; 2]> {
    let colours = || opaque_colours(pixels);
    let [darkest, lightest] = [colours().min_by_key(lightness)?, colours().max_by_key(lightness)?];
    (lightness(&lightest) - lightness(&darkest) > 255).then_some([darkest, lightest])
}

fn opaque_colours(pixels: &[Rgba]) -> impl Iterator<Item = [u8; 3]> {
    pixels.iter().filter(|pixel| pixel[3] == 255).map(|&[r, g, b, _]| [r, g, b])
}

fn lightness(colour: &[u8; 3]) -> u32 {
    colour.map(u32::from).iter().sum()
}

fn straight([r, g, b, alpha]: Rgba) -> [u8; 3] {
    [r, g, b].map(|channel| (u32::from(channel) * 255 / u32::from(alpha.max(1))).min(255) as u8)
}

/// The largest difference of any channel, with the pixel laid over the background.
fn difference(pixel: Rgba, background: [u8; 3]) -> u8 {
    let hidden = |channel: usize| (u32::from(background[channel]) * u32::from(pixel[3]) / 255) as u8;
    (0..3).map(|channel| pixel[channel].abs_diff(hidden(channel))).fold(0, u8::max)
}
