//! Colours along a line.

use colorgrad::Color;

use crate::scene::plane::Rgba;

/// Colours at rising positions, of which 0 to 1 are shown. Never empty.
#[derive(Clone, Debug)]
pub(in crate::scene) struct Ramp {
    pub positions: Vec<f32>,
    pub colours: Vec<Rgba>,
}

impl Ramp {
    pub fn even(colours: Vec<Rgba>) -> Self {
        let last = (colours.len() - 1).max(1) as f32;
        Self { positions: (0..colours.len()).map(|i| i as f32 / last).collect(), colours }
    }

    /// Orders the colours from dark to bright.
    pub fn sort(&mut self) {
        self.colours.sort_by(|&a, &b| luminance(a).total_cmp(&luminance(b)));
    }

    /// The last stop at or before `position`, or else the first.
    fn stop_before(&self, position: f32) -> usize {
        self.positions.partition_point(|&stop| stop <= position).saturating_sub(1)
    }

    pub fn blend(&self, entry: usize) -> Rgba {
        self.blend_by(entry, |from, to, share| {
            std::array::from_fn(|i| {
                (f32::from(from[i]) + (f32::from(to[i]) - f32::from(from[i])) * share).round() as u8
            })
        })
    }

    pub fn blend_by(&self, entry: usize, mix: impl Fn(Rgba, Rgba, f32) -> Rgba) -> Rgba {
        let position = entry as f32 / 255.0;
        let from = self.stop_before(position);
        let to = (from + 1).min(self.colours.len() - 1);
        let span = (self.positions[to] - self.positions[from]).max(1e-9);
        let share = ((position - self.positions[from]) / span).clamp(0.0, 1.0);
        mix(self.colours[from], self.colours[to], share)
    }

    /// Squeezes the stops to leave the last one a band, so that even stops get equal bands.
    pub fn band(&self, entry: usize) -> Rgba {
        let count = self.colours.len() as f32;
        let along = if count > 256.0 { entry as f32 / 255.0 } else { (entry as f32 + 0.5) / 256.0 };
        self.colours[self.stop_before(along * count / (count - 1.0).max(1.0))]
    }
}

fn luminance([r, g, b, a]: Rgba) -> f32 {
    let [r, g, b, a] = Color::from_rgba8(r, g, b, a).to_linear_rgba();
    (0.2126 * r + 0.7152 * g + 0.0722 * b) * a
}
