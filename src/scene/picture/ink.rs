//! Tells a picture's ink from its background. Pixels here are premultiplied.

use super::ground::{Ground, Place, Rgb, is_on_border, place_of};
use crate::scene::choices::FuelFrom;
use crate::scene::plane::Rgba;
use crate::scene::size::Size;

/// Differences from the background up to this are JPEG noise or paper grain.
const NOISE: u8 = 12;
/// The least contrast that a clip is taken to reach.
const CLIP_CONTRAST: u8 = 200;
/// The shares of the contrast between which ink comes in, so that a logo's paler colours burn as its strongest do.
const ONE_INK: [f32; 2] = [0.12, 0.6];
/// The same for ink of several colours, which is drawn in them and so has to be solid.
const MANY_INKS: [f32; 2] = [0.07, 0.17];
/// Two colours that differ by this in a channel are told apart, if one in so many of the flat pixels has each.
const DISTINCT: u8 = 48;
const SPECKS: usize = 70;

#[derive(Clone, Copy)]
pub(super) enum Ink {
    /// Whatever is opaque. A faint picture's alpha gets no higher than this.
    Opaque(u8),
    /// Whatever differs from the ground: in part from the first of these differences, and in full from the second.
    Unlike(Ground, [f32; 2]),
}

impl Ink {
    pub const AS_IT_IS: Self = Self::Opaque(255);

    /// With whether it has parts of clearly different colours. Fails with the reason why there is no ink.
    pub fn find(pixels: &[Rgba], size: Size, from: FuelFrom) -> Result<(Self, bool), &'static str> {
        let with_detail = |ink: Self| (ink, ink.has_inner_detail(pixels, size));
        let opaque = Self::Opaque(
            pixels.iter().map(|pixel| pixel[3]).max().filter(|&most| most > 0).ok_or("it is wholly transparent")?,
        );
        let Some(ground) = ground_of(pixels, size, from) else { return Ok(with_detail(opaque)) };
        // A flag or a photograph runs out to its edges in several colours, and has no background.
        let border = || size.points().zip(pixels).filter(|&(at, _)| is_on_border(at, size));
        let unlike = border().filter(|&(at, &pixel)| difference(pixel, ground.at(place_of(at, size))) > DISTINCT);
        // A logo on white or black is often cropped right up to its ink.
        let fifths = if (60..700).contains(&lightness(&ground.at([0.5; 2]))) { 1 } else { 2 };
        if from == FuelFrom::Auto && 5 * unlike.count() > fifths * border().count() {
            return Ok((opaque, true));
        }
        let differences =
            size.points().zip(pixels).map(|(at, &pixel)| difference(pixel, ground.at(place_of(at, size))));
        match (differences.max().unwrap_or(0), from) {
            (contrast, _) if contrast > NOISE => {
                let ink = |shares: [f32; 2]| Self::Unlike(ground, shares.map(|share| share * f32::from(contrast)));
                let (solid, has_detail) = with_detail(ink(
                    MANY_INKS.map(|share| share.max(share / MANY_INKS[0] * f32::from(NOISE) / f32::from(contrast)))
                ));
                Ok(if has_detail && from == FuelFrom::Auto { (solid, true) } else { (ink(ONE_INK), false) })
            }
            (_, FuelFrom::Dark) => Err("fuel-from is dark, and no part of it is dark"),
            (_, FuelFrom::Light) => Err("fuel-from is light, and no part of it is light"),
            _ => Err("it is one flat colour (fuel-from=alpha burns all of it)"),
        }
    }

    /// The same for a clip, from its first frame, which may well be empty or faint.
    pub fn of_clip(pixels: &[Rgba], size: Size, from: FuelFrom) -> (Self, bool) {
        let has_detail = Self::find(pixels, size, from).is_ok_and(|(_, has_detail)| has_detail);
        let between = if has_detail { MANY_INKS } else { ONE_INK }.map(|share| share * f32::from(CLIP_CONTRAST));
        (ground_of(pixels, size, from).map_or(Self::AS_IT_IS, |ground| Self::Unlike(ground, between)), has_detail)
    }

    pub fn is_on_black(&self) -> bool {
        matches!(self, Self::Unlike(ground, _) if ground.at([0.5; 2]).iter().all(|&level| level < 32))
    }

    /// The pixel at this place, with its background made clear.
    pub fn cut_out(&self, pixel: Rgba, place: Place) -> Rgba {
        let coverage = match *self {
            Self::Opaque(255) => return pixel,
            Self::Opaque(most) => f32::from(pixel[3]) / f32::from(most),
            Self::Unlike(ground, [from, to]) => (f32::from(difference(pixel, ground.at(place))) - from) / (to - from),
        };
        let [r, g, b] = straight(pixel);
        [r, g, b, 255].map(|channel| (f32::from(channel) * coverage.clamp(0.0, 1.0) + 0.5) as u8)
    }

    /// [`cut_out`](Self::cut_out) for a whole picture, with the place of each pixel by its index.
    pub fn cut_out_all(&self, pixels: &mut [Rgba], place: impl Fn(u32) -> Place) {
        // A clip has this done to every frame, and most of a frame is runs of one colour.
        let is_even = !matches!(self, Self::Unlike(ground, _) if !ground.is_flat());
        let mut first = 0;
        for run in pixels.chunk_by_mut(|a, b| is_even && a == b) {
            run.fill(self.cut_out(run[0], place(first)));
            first += run.len() as u32;
        }
    }

    /// Only flat colour counts, since any ink's edge blends with its ground.
    fn has_inner_detail(&self, pixels: &[Rgba], size: Size) -> bool {
        let pixel = |x: u32, y: u32| pixels[(y.min(size.height - 1) * size.width + x.min(size.width - 1)) as usize];
        let is_flat = |&(x, y): &(u32, u32)| {
            [pixel(x + 1, y), pixel(x, y + 1)].iter().all(|&next| difference(next, straight(pixel(x, y))) < 4)
        };
        let solid = size
            .points()
            .filter(is_flat)
            .map(|at| self.cut_out(pixel(at.0, at.1), place_of(at, size)))
            .filter(|ink| ink[3] > 240);
        let colours: Vec<Rgb> = solid.map(straight).collect();
        (0..3).any(|channel| {
            let mut levels: Vec<u8> = colours.iter().map(|colour| colour[channel]).collect();
            levels.sort_unstable();
            let specks = levels.len() / SPECKS;
            matches!(&levels[specks..levels.len() - specks], [low, .., high] if high - low > DISTINCT)
        })
    }
}

/// `None` if its alpha says what the ink is.
fn ground_of(pixels: &[Rgba], size: Size, from: FuelFrom) -> Option<Ground> {
    let points = || size.points().zip(pixels.iter().copied());
    // The outermost pixels of an opaque SVG can be a little clear, so they do not count.
    let clear = points().filter(|&(at, pixel)| !is_on_border(at, size) && pixel[3] < 200).count();
    match from {
        FuelFrom::Alpha => None,
        FuelFrom::Auto if clear * 200 > pixels.len() => None,
        FuelFrom::Dark => Some(Ground::flat(extremes(pixels).map_or([255; 3], |[_, lightest]| lightest))),
        FuelFrom::Light => Some(Ground::flat(extremes(pixels).map_or([0; 3], |[darkest, _]| darkest))),
        FuelFrom::Auto => {
            let mut border: Vec<_> = points()
                .filter(|&(at, _)| is_on_border(at, size))
                .map(|(at, pixel)| (place_of(at, size), pixel))
                .collect();
            border.sort_by_key(|&(_, pixel)| lightness(&straight(pixel)));
            let misses = |ground: &Ground| {
                border.iter().filter(|&&(place, pixel)| difference(pixel, ground.at(place)) > NOISE).count()
            };
            let flat = Ground::flat(straight(border[border.len() / 2].1));
            let graded = (misses(&flat) > 0)
                .then(|| Ground::fitted(size, |x, y| straight(pixels[(y * size.width + x) as usize])));
            Some(graded.filter(|graded| 2 * misses(graded) < misses(&flat).min(border.len() / 3)).unwrap_or(flat))
        }
    }
}

/// The darkest and the lightest of the opaque colours, if they are far apart. Paper is seldom pure
/// white, nor ink pure black.
fn extremes(pixels: &[Rgba]) -> Option<[Rgb; 2]> {
    let colours = || pixels.iter().filter(|pixel| pixel[3] == 255).map(|&[r, g, b, _]| [r, g, b]);
    let [darkest, lightest] = [colours().min_by_key(lightness)?, colours().max_by_key(lightness)?];
    (lightness(&lightest) - lightness(&darkest) > 255).then_some([darkest, lightest])
}

fn lightness(colour: &Rgb) -> u32 {
    colour.map(u32::from).iter().sum()
}

fn straight([r, g, b, alpha]: Rgba) -> Rgb {
    [r, g, b].map(|channel| (u32::from(channel) * 255 / u32::from(alpha.max(1))).min(255) as u8)
}

/// The largest difference of any channel, with the pixel laid over the background.
fn difference(pixel: Rgba, background: Rgb) -> u8 {
    let hidden = |channel: usize| (u32::from(background[channel]) * u32::from(pixel[3]) / 255) as u8;
    (0..3).map(|channel| pixel[channel].abs_diff(hidden(channel))).fold(0, u8::max)
}
