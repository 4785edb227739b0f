//! Boxes, as users write them: `x,y,width,height`.

use std::fmt;
use std::str::FromStr;

use super::size::{Area, Size};
use crate::{Error, Result};

/// A box from the picture's top left, in pixels of `size` or in percent. The default is no box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rectangle(Option<[Length; 4]>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Length {
    Pixels(f32),
    Percent(f32),
}

impl Rectangle {
    pub(super) fn area(self, size: Size) -> Option<Area> {
        let (lengths, sides) = (self.0?, [size.width as f32, size.height as f32]);
        let pixels = |index: usize| match lengths[index] {
            Length::Pixels(pixels) => pixels,
            Length::Percent(percent) => (percent / 100.0 * sides[index % 2]).round(),
        };
        let far = |axis: usize| pixels(axis) + pixels(axis + 2).max(1.0);
        Some(Area { min: [0, 1].map(|i| pixels(i) / sides[i]), max: [0, 1].map(|i| far(i) / sides[i]) })
    }

    /// Fails if it lies wholly outside the picture.
    pub(super) fn check(self, key: &str, size: Size) -> Result<()> {
        match self.area(size) {
            Some(area) if area.pixels(size).1.count() == 0 => {
                Err(Error::value(key, self, format!("it lies outside the picture, whose size is {size}")))
            }
            _ => Ok(()),
        }
    }
}

impl FromStr for Rectangle {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let length = |word: &str| {
            let number = word.trim_end_matches("px").trim_end_matches('%').parse::<f32>().ok();
            let number = number.filter(|number| number.abs() <= 2.0 * Size::MAX_SIDE as f32)?;
            Some(if word.ends_with('%') { Length::Percent(number) } else { Length::Pixels(number) })
        };
        let words = text.split([',', ' ', '\t']).filter(|word| !word.is_empty());
        match words.map(length).collect::<Option<Vec<_>>>().as_deref() {
            Some([]) => Ok(Self(None)),
            Some(&[_, _, Length::Pixels(0.001..=1.0), Length::Pixels(0.001..=1.0)]) => {
                Err("a box is in pixels; for shares of the picture, write percentages such as 50%")
            }
            Some(&[x, y, width, height]) if width.number() > 0.0 && height.number() > 0.0 => {
                Ok(Self(Some([x, y, width, height])))
            }
            Some([_, _, _, _]) => Err("a box's width and height are above 0"),
            _ => Err("a box is x,y,width,height, in pixels or with %"),
        }
    }
}

impl fmt::Display for Rectangle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |length: &Length| match length {
            Length::Pixels(pixels) => pixels.to_string(),
            Length::Percent(percent) => format!("{percent}%"),
        };
        f.write_str(&self.0.iter().flatten().map(written).collect::<Vec<_>>().join(","))
    }
}

impl Length {
    fn number(self) -> f32 {
        let (Self::Pixels(number) | Self::Percent(number)) = self;
        number
    }
}
