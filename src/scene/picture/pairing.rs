//! Lays out a logo and its text. Lengths are in heights of the logo.

use crate::scene::choices::TextPlace;
use crate::scene::size::Area;

const GAP: f32 = 0.14;
/// Beside the logo and under it: the most that a line of text is high, and that the text is wide.
const BESIDE: [f32; 2] = [0.46, 3.6];
const UNDER: [f32; 2] = [0.3, 2.2];
/// A logo wider than the first, or a room narrower than the second, gets its text below.
const WIDE_LOGO: f32 = 1.6;
const NARROW_ROOM: f32 = 1.5;

/// The aspect of the two together, and the area of each in it.
pub(super) fn lay_out(place: TextPlace, [logo, text, room]: [f32; 3], lines: usize) -> (f32, [Area; 2]) {
    let is_beside = match place {
        TextPlace::Auto => logo < WIDE_LOGO && room > NARROW_ROOM,
        _ => matches!(place, TextPlace::Left | TextPlace::Right),
    };
    let [line, widest] = if is_beside { BESIDE } else { [UNDER[0] * logo.max(1.0).sqrt(), UNDER[1].max(logo)] };
    let height = (line * lines as f32).min(widest / text).min(1.0);
    let side = if matches!(place, TextPlace::Left | TextPlace::Above) { -1.0 } else { 1.0 };
    let centre = match is_beside {
        true => [side * (0.5 * (logo + height * text) + GAP), 0.0],
        false => [0.0, side * (0.5 * (1.0 + height) + GAP)],
    };
    let areas = [Area::around([0.0; 2], [0.5 * logo, 0.5]), Area::around(centre, [0.5 * height * text, 0.5 * height])];
    let both = areas[0].union(areas[1]);
    (both.half_size()[0] / both.half_size()[1], areas.map(|area| area.within(both)))
}
