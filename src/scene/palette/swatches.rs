//! Palettes drawn as pictures: a strip or a grid of swatches, read left to right, top to bottom.

use super::padding::{MAX_COLOURS, without_black_padding};
use crate::scene::plane::Rgba;
use crate::scene::size::Size;

pub(super) fn read(size: Size, pixels: &[Rgba]) -> Result<Vec<Rgba>, String> {
    if size == Size::new(256, 1) {
        return Ok(pixels.to_vec());
    }
    let mut rows: Vec<&[Rgba]> = pixels.chunks(size.width as usize).collect();
    if rows.iter().all(|row| row.iter().all(|pixel| *pixel == row[0])) {
        return Ok(strip(&rows.iter().map(|row| row[0]).collect::<Vec<_>>()));
    }
    rows.dedup_by(|row, kept| alike(row, kept));
    if let [row] = rows[..] {
        return Ok(strip(row));
    }
    let mut colours: Vec<Rgba> = Vec::new();
    for row in rows {
        colours.extend(row.chunk_by(|a, b| a == b).map(|swatch| swatch[0]));
        if colours.len() > MAX_COLOURS {
            return Err(format!("it has over {MAX_COLOURS} patches of colour, so it is no strip or grid of swatches"));
        }
    }
    Ok(without_empty_cells(colours))
}

/// A gradient keeps every pixel, since its repeats are part of its shape. Swatches count once.
fn strip(pixels: &[Rgba]) -> Vec<Rgba> {
    let swatches: Vec<&[Rgba]> = pixels.chunk_by(|a, b| a == b).collect();
    if swatches.iter().any(|swatch| swatch.len() == 1) {
        return without_black_padding(pixels.to_vec());
    }
    without_empty_cells(swatches.iter().map(|swatch| swatch[0]).collect())
}

fn without_empty_cells(mut colours: Vec<Rgba>) -> Vec<Rgba> {
    while colours.len() > 1 && colours.last().is_some_and(|colour| colour[3] == 0) {
        colours.pop();
    }
    colours
}

/// Whether two rows differ by no more than dither or JPEG noise.
fn alike(a: &[Rgba], b: &[Rgba]) -> bool {
    let differences = a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| usize::from(a.abs_diff(*b)));
    differences.sum::<usize>() <= 4 * a.len()
}
