//! A grid of numbers that wraps at its edges: the stuff of noise and cooling maps.

use super::size::Size;

/// Red, green, blue and alpha, in sRGB.
pub(super) type Rgba = [u8; 4];

#[derive(Clone, Debug)]
pub(crate) struct Plane {
    pub size: Size,
    pub values: Vec<f32>,
}

impl Plane {
    pub fn from_fn(size: Size, mut value: impl FnMut(i32, i32) -> f32) -> Self {
        Self { size, values: size.points().map(|(x, y)| value(x as i32, y as i32)).collect() }
    }

    pub fn at(&self, x: i32, y: i32) -> f32 {
        let (width, height) = (self.size.width as i32, self.size.height as i32);
        self.values[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize]
    }

    pub fn map(self, convert: impl Fn(f32) -> f32) -> Self {
        Self { size: self.size, values: self.values.into_iter().map(convert).collect() }
    }

    pub fn zip(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        self.values.iter_mut().zip(&other.values).for_each(|(a, &b)| *a = combine(*a, b));
        self
    }

    /// Close to a Gaussian blur whose deviation is `radius` and a half.
    pub fn blurred(&self, radius: usize) -> Self {
        let along_columns = |plane: &Self| plane.boxed(radius).boxed(radius).boxed(radius).transposed();
        along_columns(&along_columns(self))
    }

    /// Mean 0 and deviation 1. A flat plane becomes all zeros.
    pub fn normalised(mut self) -> Self {
        let count = self.values.len() as f64;
        let mean = self.values.iter().map(|&v| f64::from(v)).sum::<f64>() / count;
        let variance = self.values.iter().map(|&v| (f64::from(v) - mean).powi(2)).sum::<f64>() / count;
        let gain = 1.0 / variance.sqrt().max(1e-4);
        self.values.iter_mut().for_each(|v| *v = ((f64::from(*v) - mean) * gain) as f32);
        self
    }

    /// The mean of the rows within `radius` of each row.
    pub fn boxed(&self, radius: usize) -> Self {
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        let row = |y: usize| &self.values[(y + height * radius - radius) % height * width..][..width];
        let mut sums = vec![0.0; width];
        let mut values = Vec::with_capacity(self.values.len());
        for y in 0..height + 2 * radius {
            sums.iter_mut().zip(row(y)).for_each(|(sum, entering)| *sum += entering);
            if y >= 2 * radius {
                values.extend(sums.iter().map(|sum| sum / (2 * radius + 1) as f32));
                sums.iter_mut().zip(row(y - 2 * radius)).for_each(|(sum, leaving)| *sum -= leaving);
            }
        }
        Self { size: self.size, values }
    }

    fn transposed(&self) -> Self {
        let Size { width, height } = self.size;
        Self::from_fn(Size::new(height, width), |x, y| self.values[(x * width as i32 + y) as usize])
    }
}
