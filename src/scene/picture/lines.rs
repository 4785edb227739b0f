//! Breaks text into lines.

use textwrap::core::display_width;
use textwrap::{Options, WrapAlgorithm};

use crate::scene::recipe::Lettering;

/// Lines up to this many letters long, for each unit of the room's aspect, are left whole.
const SHORT_LINE: f32 = 8.5;
/// A line's height over a letter's width.
const LETTER_SHAPE: f32 = 1.85;

/// `\n`, typed as two characters, breaks a line too. Long lines break into even ones that suit the room.
pub(super) fn lines_of(lettering: &Lettering) -> Vec<String> {
    let text = lettering.text.replace("\\n", "\n");
    let filling = (display_width(&text) as f32 * LETTER_SHAPE * lettering.room).sqrt();
    let widest = if lettering.wraps { filling.max(SHORT_LINE * lettering.room).ceil() as usize } else { usize::MAX };
    let broken = |line: &str| {
        let options = |width: usize| Options::new(width).break_words(false).wrap_algorithm(WrapAlgorithm::FirstFit);
        let at = |width: usize| textwrap::wrap(line, options(width));
        let widths = Vec::from_iter(1..=widest.min(display_width(line)).max(1));
        let count = at(widths.len()).len();
        let narrowest = 1 + widths.partition_point(|&width| at(width).len() > count);
        if count > 1 { at(narrowest).into_iter().map(String::from).collect() } else { vec![line.into()] }
    };
    text.lines().flat_map(|line| broken(line.replace(char::is_control, " ").trim())).collect()
}
