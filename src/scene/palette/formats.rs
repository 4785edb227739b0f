//! Palette files: GIMP, JASC, RIFF, Adobe, Fractint, Lospec, Paint.NET and images.

use std::path::Path;

use colorgrad::{Color, GimpGradient, Gradient};

use super::padding::{BLACK, MAX_COLOURS, without_black_padding};
use super::{exchange, swatches};
use crate::error::shorten;
use crate::scene::files::{Files, decode, extension};
use crate::scene::picture;
use crate::scene::plane::Rgba;
use crate::{Error, Result};

const MAX_BYTES: u64 = 16 << 20;

type Colours = Result<Vec<Rgba>, String>;
/// A line that is not blank, trimmed, with its number.
type Line<'a> = (usize, &'a str);

/// The colours in a file, without padding. There is at least one.
pub(super) fn read(files: &Files, path: &Path) -> Result<Vec<Rgba>> {
    let extension = extension(path);
    let colours = match extension.as_str() {
        "png" | "jpg" | "jpeg" | "bmp" | "gif" | "webp" => {
            let (size, pixels) = picture::pixels(files, path)?;
            swatches::read(size, &pixels)
        }
        _ => parse(&extension, &files.read(path, MAX_BYTES)?),
    };
    let checked = colours.and_then(|colours| match colours.len() {
        0 => Err("it holds no colours".into()),
        count if count > MAX_COLOURS => Err(format!("it has {count} colours, and the limit is {MAX_COLOURS}")),
        _ => Ok(colours),
    });
    checked.map_err(|cause| Error::file(path, cause))
}

fn parse(extension: &str, bytes: &[u8]) -> Colours {
    if bytes.starts_with(b"RIFF") {
        return riff(bytes).map(without_black_padding);
    }
    if extension == "ase" {
        return exchange::read(bytes);
    }
    let text = decode(bytes);
    let lines: Vec<Line> = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).collect();
    let header = lines.first().map(|(_, line)| line.split_whitespace().collect::<Vec<_>>().join(" "));
    let colours = match (header.unwrap_or_default().to_lowercase().as_str(), extension) {
        ("gimp gradient", _) => return gimp_gradient(&lines[1..]),
        ("gimp palette", _) => gimp_palette(&lines[1..]),
        ("jasc-pal", _) => jasc(&lines[1..]),
        (_, "act") => raw(bytes),
        (_, "pal") if text.contains(|c: char| c == '\u{fffd}' || (c.is_control() && !c.is_whitespace())) => raw(bytes),
        (_, "map") => without_comments(&lines).map(|line| numbers(line, false)).collect(),
        (_, "hex" | "txt") => hex_lines(&lines, extension == "txt"),
        (_, "gpl") => Err("its first line is not `GIMP Palette`".into()),
        (_, "ggr") => Err("its first line is not `GIMP Gradient`".into()),
        (_, "pal" | "psppalette") => {
            Err("it is not a JASC, RIFF or raw palette: no `JASC-PAL` or `RIFF` starts it".into())
        }
        _ => Err("a palette file is a .gpl, .ggr, .pal, .psppalette, .act, .ase, .map, .hex, .txt or an image".into()),
    };
    colours.map(without_black_padding)
}

fn without_comments<'a>(lines: &'a [Line<'a>]) -> impl Iterator<Item = Line<'a>> {
    lines.iter().copied().filter(|(_, line)| !line.starts_with(['#', ';']))
}

fn refuse((number, line): Line, expected: &str) -> String {
    format!("line {number} is `{}`, which is not {expected}", shorten(line))
}

/// Reads `R G B`, then an alpha if the format has one, and ignores the rest of the line.
fn numbers(line: Line, with_alpha: bool) -> Result<Rgba, String> {
    let mut words = line.1.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let mut colour = BLACK;
    for channel in &mut colour[..3 + usize::from(with_alpha)] {
        let expected = if with_alpha { "four numbers from 0 to 255" } else { "three numbers from 0 to 255" };
        *channel = words.next().and_then(|word| word.parse().ok()).ok_or_else(|| refuse(line, expected))?;
    }
    Ok(colour)
}

fn gimp_palette(lines: &[Line]) -> Colours {
    let field =
        |line: &str, name: &str| line.split_once(':').is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case(name));
    let with_alpha = lines.iter().any(|(_, line)| field(line, "channels") && line.to_lowercase().ends_with("rgba"));
    without_comments(lines)
        .filter(|(_, line)| !["name", "columns", "channels"].iter().any(|name| field(line, name)))
        .map(|line| numbers(line, with_alpha))
        .collect()
}

fn jasc(lines: &[Line]) -> Colours {
    let [_version, count, rows @ ..] = lines else { return Err("it ends before its colour count".into()) };
    let stated: usize = count.1.parse().map_err(|_| refuse(*count, "a colour count"))?;
    let has_alpha = |line: &str| line.split_whitespace().nth(3).is_some_and(|word| word.parse::<u32>().is_ok());
    let colours = without_comments(rows).map(|row| numbers(row, has_alpha(row.1))).collect::<Colours>()?;
    if colours.len() != stated {
        return Err(format!("line {} promises {stated} colours, but {} follow", count.0, colours.len()));
    }
    Ok(colours)
}

/// Lospec's `RRGGBB` and Paint.NET's `AARRGGBB`. With `#`, or in a `.hex`, alpha comes last.
fn hex_lines(lines: &[Line], paint_net: bool) -> Colours {
    let mut colours = Vec::new();
    for &line in lines {
        let word = line.1.split([';', ' ', '\t']).next().unwrap_or_default();
        let digits = word.trim_start_matches('#');
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
        colours.push(match (number, digits.len()) {
            (_, 0) => continue,
            (Some(rgb), 6) => (rgb << 8 | 0xff).to_be_bytes(),
            (Some(argb), 8) if paint_net && digits == word => argb.rotate_left(8).to_be_bytes(),
            (Some(rgba), 8) => rgba.to_be_bytes(),
            _ => return Err(refuse(line, "a colour of 6 or 8 hex digits")),
        });
    }
    // Paint.NET fills its 96 slots with white.
    let used = colours.iter().rposition(|&colour| colour != [255; 4]).map_or(0, |last| last + 1);
    if paint_net && colours.len() == 96 && (1..95).contains(&used) {
        colours.truncate(used);
    }
    Ok(colours)
}

fn gimp_gradient(lines: &[Line]) -> Colours {
    // The parser wants an exact header and a name, which old GIMP files lack.
    let rows = lines.iter().map(|&(_, line)| line).filter(|line| !line.to_lowercase().starts_with("name:"));
    let text = format!("GIMP Gradient\nName:\n{}", rows.collect::<Vec<_>>().join("\n"));
    let [foreground, background] = [0.0, 1.0].map(|level| Color::new(level, level, level, 1.0));
    let gradient = GimpGradient::new(text.as_bytes(), &foreground, &background).map_err(|cause| cause.to_string())?;
    Ok((0..256u16).map(|entry| gradient.at(f32::from(entry) / 255.0).to_rgba8()).collect())
}

fn riff(bytes: &[u8]) -> Colours {
    let damaged = || "it is not a whole RIFF palette".to_string();
    let mut chunks = bytes.get(8..).and_then(|rest| rest.strip_prefix(b"PAL ")).ok_or_else(damaged)?;
    while let Some((&[a, b, c, d, l0, l1, l2, l3], rest)) = chunks.split_first_chunk() {
        if let (b"data", [_, _, low, high, entries @ ..]) = (&[a, b, c, d], rest) {
            let entries = entries.as_chunks::<4>().0.get(..u16::from_le_bytes([*low, *high]).into());
            // An entry's fourth byte is flags, not alpha.
            return Ok(entries.ok_or_else(damaged)?.iter().map(|&[r, g, b, _]| [r, g, b, 255]).collect());
        }
        let length = u32::from_le_bytes([l0, l1, l2, l3]) as usize;
        chunks = rest.get(length.saturating_add(length % 2)..).ok_or_else(damaged)?;
    }
    Err(damaged())
}

/// 768 bytes, then perhaps Adobe's count and transparent index.
fn raw(bytes: &[u8]) -> Colours {
    let Some((table, trailer)) = bytes.split_first_chunk::<768>() else {
        return Err(format!("a raw palette has 768 bytes, and this has {}", bytes.len()));
    };
    let mut colours: Vec<Rgba> = table.as_chunks::<3>().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
    if let &[count_high, count_low, clear_high, clear_low] = trailer {
        let count = usize::from(u16::from_be_bytes([count_high, count_low]));
        colours.truncate(if count == 0 { 256 } else { count });
        // Aseprite writes 0 whether or not it means it.
        let clear = usize::from(u16::from_be_bytes([clear_high, clear_low]));
        if let Some(colour) = colours.get_mut(clear).filter(|_| clear != 0) {
            colour[3] = 0;
        }
    }
    Ok(colours)
}
