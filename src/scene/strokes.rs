//! Painted fuel as text: `paint RADIUS X,Y X,Y; douse RADIUS X,Y`.

/// About a quarter of an hour of painting, which leaves a preset within its own limit.
pub(crate) const MAX_STROKES_BYTES: usize = 900_000;
const MAX_RADIUS: f32 = 1.0;
/// Far outside the widest picture, in picture heights.
const MAX_REACH: f32 = 1e4;

/// A straight piece of a brush stroke, in a flow's coordinates: picture heights from the centre,
/// with y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stroke {
    /// Where it starts.
    pub from: [f32; 2],
    /// Where it ends.
    pub to: [f32; 2],
    /// Half its width.
    pub radius: f32,
}

impl Stroke {
    pub(crate) fn distance(&self, [x, y]: [f32; 2]) -> f32 {
        let (x, y) = (x - self.from[0], y - self.from[1]);
        let (dx, dy) = (self.to[0] - self.from[0], self.to[1] - self.from[1]);
        let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
        (x - along * dx).hypot(y - along * dy)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Tool {
    Paint,
    Douse,
}

/// Every straight piece, in order. Fails with the stroke that is wrong.
pub(crate) fn read(text: &str) -> Result<Vec<(Tool, Stroke)>, &str> {
    let number = |word: &str, most: f32| word.parse::<f32>().ok().filter(|number| number.abs() <= most);
    let pieces = |stroke: &str| {
        let mut words = stroke.split_whitespace();
        let (tool, radius) = (words.next()?.parse().ok()?, number(words.next()?, MAX_RADIUS)?.abs());
        let point =
            |word: &str| word.split_once(',').and_then(|(x, y)| Some([number(x, MAX_REACH)?, number(y, MAX_REACH)?]));
        let points = words.map(point).collect::<Option<Vec<_>>>()?;
        let starts = std::iter::once(*points.first()?).chain(points.clone());
        Some(Vec::from_iter(starts.zip(points).map(|(from, to)| (tool, Stroke { from, to, radius }))))
    };
    let strokes = text.split(';').map(str::trim).filter(|stroke| !stroke.is_empty());
    Ok(strokes.map(|stroke| pieces(stroke).ok_or(stroke)).collect::<Result<Vec<_>, _>>()?.concat())
}

/// What to append to `text` for one more piece. It goes on with the last stroke if it starts where that ends.
pub(crate) fn addition(text: &str, tool: Tool, stroke: Stroke) -> String {
    let [from, to] = [stroke.from, stroke.to].map(|[x, y]| format!(" {x:.3},{y:.3}"));
    let (head, last) = (format!("{tool} {:.4}", stroke.radius), text.rsplit(';').next().unwrap_or_default().trim());
    let onward = if from == to { "" } else { &to };
    match last.starts_with(&head) && last.ends_with(&from) {
        true => onward.into(),
        false => format!("{}{head}{from}{onward}", if text.is_empty() { "" } else { "; " }),
    }
}
