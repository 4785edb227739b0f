//! Has the browser draw text, in the page's own fonts.

use std::time::Duration;

use lieska::{Error, Lettering, Size, Still};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{OffscreenCanvas, OffscreenCanvasRenderingContext2d as Context};

/// In pixels: the largest font size, and the longest side of all the text.
const LARGEST: [f64; 2] = [480.0, 4096.0];
/// In font sizes: from one line to the next, and the room for swashes and outlines.
const LINE_HEIGHT: f64 = 1.2;
const MARGIN: f64 = 0.6;

pub fn draw(lettering: &Lettering, lines: &[String]) -> lieska::Result<Still> {
    drawn(lettering, lines).map_err(|cause| Error::Gpu(format!("the browser cannot draw the text: {cause:?}")))
}

fn drawn(lettering: &Lettering, lines: &[String]) -> Result<Still, JsValue> {
    let canvas = OffscreenCanvas::new(1, 1)?;
    let context: Context = canvas.get_context("2d")?.ok_or("there is no canvas")?.unchecked_into();
    let set_size = |size: f64| {
        // A font that CSS cannot read leaves the one before it.
        for family in ["sans-serif", &format!("{}, sans-serif", lettering.font)] {
            context.set_font(&format!("{} {size}px {family}", lettering.weight.unwrap_or(700)));
        }
    };
    set_size(100.0);
    let widest = lines.iter().filter_map(|line| context.measure_text(line).ok()).map(|line| line.width() / 100.0);
    let sides = [widest.fold(0.0, f64::max), LINE_HEIGHT * lines.len() as f64].map(|side| side + 2.0 * MARGIN);
    let font_size = LARGEST[0].min(LARGEST[1] / sides[0].max(sides[1]));
    let [width, height] = sides.map(|side| (side * font_size).ceil());
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);

    set_size(font_size);
    context.set_text_align("center");
    context.set_text_baseline("middle");
    context.set_line_join("round");
    context.set_line_width(2.0 * font_size * f64::from(lettering.outline_width));
    context.set_stroke_style_str(if lettering.outline.is_empty() { "transparent" } else { &lettering.outline });
    context.set_fill_style_str(if lettering.colour.is_empty() { "white" } else { &lettering.colour });
    for (row, line) in (0..).zip(lines) {
        // These marks give a line the direction of its first strong letter.
        let (line, y) =
            (format!("\u{2068}{line}\u{2069}"), font_size * (MARGIN + LINE_HEIGHT * (f64::from(row) + 0.5)));
        context.stroke_text(&line, width / 2.0, y).and(context.fill_text(&line, width / 2.0, y))?;
    }
    let pixels = context.get_image_data(0.0, 0.0, width, height)?.data().0;
    Ok(Still { size: Size::new(width as u32, height as u32), pixels, length: Duration::ZERO })
}
