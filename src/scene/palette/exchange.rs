//! Adobe Swatch Exchange files: big-endian blocks, of which some are colours and the rest mark groups.

use colorgrad::Color;

use crate::scene::plane::Rgba;

const COLOUR_BLOCK: [u8; 2] = [0, 1];

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Rgba>, String> {
    let Some((&[b'A', b'S', b'E', b'F', _, _, _, _, a, b, c, d], mut rest)) = bytes.split_first_chunk() else {
        return Err(
            "it does not start with `ASEF`, as Adobe's swatches do; from Aseprite, save the palette as a .gpl".into()
        );
    };
    let mut colours = Vec::new();
    for number in 1..=u32::from_be_bytes([a, b, c, d]) {
        let damaged = || format!("block {number} is cut short");
        let (&[high, low, a, b, c, d], after) = rest.split_first_chunk().ok_or_else(damaged)?;
        let (block, after) = after.split_at_checked(u32::from_be_bytes([a, b, c, d]) as usize).ok_or_else(damaged)?;
        if [high, low] == COLOUR_BLOCK {
            colours.push(
                colour(block).ok_or_else(|| format!("block {number} is no whole RGB, CMYK, LAB or Gray colour"))?,
            );
        }
        rest = after;
    }
    Ok(colours)
}

/// After its name in UTF-16 come the model and its values.
fn colour(block: &[u8]) -> Option<Rgba> {
    let (letters, rest) = block.split_first_chunk()?;
    let (model, values) = rest.get(2 * usize::from(u16::from_be_bytes(*letters))..)?.split_first_chunk::<4>()?;
    let values: Vec<f32> = values.as_chunks().0.iter().map(|&value| f32::from_be_bytes(value)).collect();
    let colour = match (model.to_ascii_uppercase().as_slice(), values.as_slice()) {
        (b"RGB ", &[r, g, b, ..]) => Color::new(r, g, b, 1.0),
        // The file has no profile for its inks.
        (b"CMYK", &[c, m, y, k, ..]) => [c, m, y].map(|ink| (1.0 - ink) * (1.0 - k)).into(),
        (b"LAB ", &[lightness, a, b, ..]) => Color::from_laba(100.0 * lightness, a, b, 1.0),
        (b"GRAY", &[level, ..]) => Color::new(level, level, level, 1.0),
        _ => return None,
    };
    Some(colour.clamp().to_rgba8())
}
