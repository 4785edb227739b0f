//! A picture's background: one colour, or a smooth gradient.

use crate::scene::size::Size;

/// Pixels that are this near to the background, in any channel, help to find it more exactly.
const NEAR: f32 = 14.0;
const ROUNDS: usize = 5;
const SWEEPS: usize = 12;
/// The most pixels that a fit looks at, along each side.
const SAMPLES: u32 = 64;

pub(super) type Rgb = [u8; 3];
/// In fractions of the picture.
pub(super) type Place = [f32; 2];

/// For each channel, the weights of [`terms`].
#[derive(Clone, Copy)]
pub(super) struct Ground([[f32; 6]; 3]);

impl Ground {
    pub fn flat(colour: Rgb) -> Self {
        Self(colour.map(|level| [level.into(), 0.0, 0.0, 0.0, 0.0, 0.0]))
    }

    /// The gradient that fits the border, and then all else that lies on it.
    pub fn fitted(size: Size, colour_at: impl Fn(u32, u32) -> Rgb) -> Self {
        let sample = |(column, row): (u32, u32)| {
            let [x, y] = [(column, size.width), (row, size.height)].map(|(at, side)| at * (side - 1) / (SAMPLES - 1));
            (is_on_border((column, row), Size::new(SAMPLES, SAMPLES)), place_of((x, y), size), colour_at(x, y))
        };
        let samples: Vec<_> = Size::new(SAMPLES, SAMPLES).points().map(sample).collect();
        let mut ground = Self([[0.0; 6]; 3]);
        for round in 0..ROUNDS {
            let is_near =
                |place: Place, colour: Rgb| (0..3).all(|i| f32::from(ground.at(place)[i].abs_diff(colour[i])) <= NEAR);
            let chosen = samples
                .iter()
                .filter(|&&(is_border, place, colour)| if round == 0 { is_border } else { is_near(place, colour) });
            ground.fit(&chosen.map(|&(_, place, colour)| (terms(place), colour)).collect::<Vec<_>>());
        }
        ground
    }

    pub fn at(&self, place: Place) -> Rgb {
        let terms = terms(place);
        self.0.map(|weights| (dot(&weights, &terms) + 0.5) as u8)
    }

    pub fn is_flat(&self) -> bool {
        self.0.iter().all(|weights| weights[1..] == [0.0; 5])
    }

    /// Least squares, one weight at a time.
    fn fit(&mut self, samples: &[([f32; 6], Rgb)]) {
        for (channel, weights) in self.0.iter_mut().enumerate() {
            for term in (0..6).cycle().take(6 * SWEEPS) {
                let error = |(terms, colour): &([f32; 6], Rgb)| {
                    terms[term] * (f32::from(colour[channel]) - dot(weights, terms))
                };
                let norm: f32 = samples.iter().map(|(terms, _)| terms[term] * terms[term]).sum();
                weights[term] += samples.iter().map(error).sum::<f32>() / norm.max(1e-6);
            }
        }
    }
}

pub(super) fn place_of((x, y): (u32, u32), size: Size) -> Place {
    [(x as f32 + 0.5) / size.width as f32, (y as f32 + 0.5) / size.height as f32]
}

pub(super) fn is_on_border((x, y): (u32, u32), size: Size) -> bool {
    x % (size.width - 1).max(1) == 0 || y % (size.height - 1).max(1) == 0
}

/// A quadratic's, chosen to overlap little.
fn terms(place: Place) -> [f32; 6] {
    let [x, y] = place.map(|share| 2.0 * share - 1.0);
    [1.0, x, y, x * y, x * x - 0.5, y * y - 0.5]
}

fn dot(a: &[f32; 6], b: &[f32; 6]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
