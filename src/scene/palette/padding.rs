//! What fills a palette file that has room for more colours than it holds.

use crate::scene::plane::Rgba;

pub(super) const MAX_COLOURS: usize = 65_536;
pub(super) const BLACK: Rgba = [0, 0, 0, 255];

/// Drops the blacks that fill a fixed-size file, but not the end of a ramp that fades to black.
pub(super) fn without_black_padding(colours: Vec<Rgba>) -> Vec<Rgba> {
    let is_padding = |colour: &Rgba| *colour == BLACK || *colour == [0; 4];
    let Some(last) = colours.iter().rposition(|colour| !is_padding(colour)) else { return colours };
    let run = colours.len() - 1 - last;
    let fades_out = colours[last][..3].iter().all(|&channel| channel < 32) && run < last;
    if run < 2 || last == 0 || fades_out { colours } else { colours[..=last].to_vec() }
}
