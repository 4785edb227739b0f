//! Palettes typed as text: `black,red 30%,yellow,white`, `000000-FF0000-FFFFFF:64,192` or a CSS gradient.
//!
//! colorgrad parses CSS stops too, but tells neither what is wrong with them nor where they are, which
//! stepping and sorting need.

use colorgrad::Color;

use super::ramp::Ramp;
use crate::scene::plane::Rgba;

pub(super) fn parse(text: &str) -> Result<Ramp, String> {
    if let Some((_, inside)) = text.to_lowercase().split_once("-gradient(") {
        return css_gradient(inside);
    }
    let (chain, lengths) = text.split_once(':').unwrap_or((text, ""));
    let is_hex = |word: &str| word.trim().trim_start_matches('#').chars().all(|c| c.is_ascii_hexdigit());
    if chain.contains('-') && chain.split('-').all(is_hex) {
        hex_chain(chain, lengths)
    } else {
        css_stops(&items(text), false)
    }
}

fn colour(text: &str) -> Result<Rgba, String> {
    Color::from_html(text)
        .map(|colour| colour.to_rgba8())
        .map_err(|_| format!("`{}` is not a CSS colour; write stops as in `black,red 30%,white`", text.trim()))
}

fn hex_chain(chain: &str, lengths: &str) -> Result<Ramp, String> {
    let colours = chain.split('-').map(colour).collect::<Result<Vec<_>, _>>()?;
    if lengths.trim().is_empty() {
        return Ok(Ramp::even(colours));
    }
    let mut ends = vec![0.0];
    for word in lengths.split([',', '-']) {
        let length = word.trim().parse::<f32>().ok().filter(|length| (0.001..=1e6).contains(length));
        ends.push(ends[ends.len() - 1] + length.ok_or(format!("`{word}` is not a positive segment length"))?);
    }
    if ends.len() != colours.len() {
        let count = colours.len();
        return Err(format!("{count} colours need {} segment lengths, not {}", count - 1, ends.len() - 1));
    }
    Ok(Ramp { positions: ends.iter().map(|end| end / ends[ends.len() - 1]).collect(), colours })
}

/// The items of a list, up to a bracket that closes it.
fn items(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let mut deeper = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth
    };
    let list = &text[..text.find(|c| deeper(c) < 0).unwrap_or(text.len())];
    let level = deeper(' ');
    list.split(|c| deeper(c) == level && c == ',').map(str::trim).filter(|item| !item.is_empty()).collect()
}

/// `inside` follows the gradient's opening bracket. Its direction or shape means nothing to a palette.
fn css_gradient(inside: &str) -> Result<Ramp, String> {
    let items = items(inside);
    let starts =
        ["to ", "in ", "at ", "from ", "circle", "ellipse", "closest", "farthest", "top", "bottom", "left", "right"];
    let is_form = |item: &&&str| {
        starts.iter().any(|start| item.starts_with(start))
            || item.starts_with(|c: char| c.is_ascii_digit() || "-.".contains(c))
    };
    let form = items.first().filter(is_form);
    let ramp = css_stops(&items[usize::from(form.is_some())..], true)?;
    let blend = match form.and_then(|form| form.split_whitespace().skip_while(|&word| word != "in").nth(1)) {
        None | Some("srgb") => return Ok(ramp),
        Some("srgb-linear") => Color::interpolate_linear_rgb,
        Some("oklab") => Color::interpolate_oklab,
        Some("lab") => Color::interpolate_lab,
        Some("lch") => Color::interpolate_lch,
        Some(other) => {
            return Err(format!(
                "it blends in {other}; write `in oklab`, `in lab`, `in lch`, `in srgb-linear` or none"
            ));
        }
    };
    let blend = |from: Rgba, to: Rgba, share: f32| blend(&from.into(), &to.into(), share).clamp().to_rgba8();
    Ok(Ramp::even((0..256).map(|entry| ramp.blend_by(entry, blend)).collect()))
}

/// In a gradient, as in CSS, a position may lie beyond the ends, and one that falls counts as the one before it.
fn css_stops(items: &[&str], is_gradient: bool) -> Result<Ramp, String> {
    let mut stops: Vec<(Rgba, Option<f32>)> = Vec::new();
    for (index, &stop) in items.iter().enumerate() {
        // A position alone is where the colours on either side of it are half and half.
        if let (Some(place), Some(&(before, _)), [next, ..]) =
            (position(stop, is_gradient)?, stops.last(), &items[index + 1..])
        {
            let after = css_stops(&[next, next], true)?.colours[0];
            stops.push((std::array::from_fn(|i| before[i].midpoint(after[i])), Some(place)));
            continue;
        }
        // As in CSS, a colour may have no position, one, or two for a flat band.
        let (mut name, mut positions) = (stop, Vec::new());
        while let Some((rest, word)) = name.rsplit_once(char::is_whitespace)
            && let Some(position) = position(word, is_gradient)?
        {
            name = rest.trim_end();
            let highest = stops.iter().filter_map(|&(_, at)| at).fold(position, f32::max);
            positions.insert(0, Some(if is_gradient { highest } else { position }));
        }
        positions.resize(positions.len().max(1), None);
        let colour = colour(name)?;
        stops.extend(positions.into_iter().map(|position| (colour, position)));
    }
    if stops.len() < 2 {
        return Err("a palette needs at least two colours, as in `black,red,white`".into());
    }
    let (colours, given): (Vec<_>, Vec<_>) = stops.into_iter().unzip();
    Ok(Ramp { positions: all_positions(given)?, colours })
}

/// Reads `30%` or `0.3`. `None` if the word is no number.
fn position(word: &str, may_overshoot: bool) -> Result<Option<f32>, String> {
    let (number, whole) = word.strip_suffix('%').map_or((word, 1.0), |number| (number, 100.0));
    match number.parse::<f32>() {
        Ok(number) if (0.0..=whole).contains(&number) || (may_overshoot && number.abs() < 1e4) => {
            Ok(Some(number / whole))
        }
        Ok(_) => Err(format!("the position `{word}` is not from 0% to 100%")),
        Err(_) => Ok(None),
    }
}

/// Spaces the stops without a position evenly between those with one.
fn all_positions(mut given: Vec<Option<f32>>) -> Result<Vec<f32>, String> {
    let last = given.len() - 1;
    let stated = || given.iter().flatten().copied();
    let (lowest, highest) = (stated().fold(0.0, f32::min), stated().fold(1.0, f32::max));
    given[0].get_or_insert(lowest);
    given[last].get_or_insert(highest);
    let fixed: Vec<(usize, f32)> = given.iter().enumerate().filter_map(|(i, at)| Some((i, (*at)?))).collect();
    let mut positions = vec![fixed[0].1];
    for &[(from, start), (to, end)] in fixed.array_windows() {
        if end < start {
            return Err(format!("positions must rise, but {:.0}% follows {:.0}%", end * 100.0, start * 100.0));
        }
        positions.extend((1..=to - from).map(|i| start + (end - start) * i as f32 / (to - from) as f32));
    }
    Ok(positions)
}
