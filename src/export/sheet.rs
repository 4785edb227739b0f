//! Sprite sheets, written a row of sprites at a time, with Aseprite's JSON beside them.

use std::io::Write;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::plan::{Export, Format, Grid};
use super::png;
use crate::{Result, Size};

pub fn write(
    export: &Export,
    grid: Grid,
    extrude: u32,
    mut frames: impl Iterator<Item = Result<Vec<u8>>>,
    out: impl Write,
) -> Result<()> {
    let mut writer = png::start(out, grid.sheet_size(export.size, extrude), export.channels)?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let (pixel, extrude) = (png::colour_type(export.channels).samples(), extrude as usize);
    let (width, height) = (export.size.width as usize * pixel, export.size.height as usize);
    for _ in 0..grid.rows {
        let sprite = |_| frames.next().unwrap_or_else(|| Ok(vec![0; width * height]));
        let row = (0..grid.columns).map(sprite).collect::<Result<Vec<_>>>()?;
        for y in 0..height + 2 * extrude {
            let line = |sprite: &Vec<u8>| {
                let own = &sprite[y.saturating_sub(extrude).min(height - 1) * width..][..width];
                [&own[..pixel].repeat(extrude), own, &own[width - pixel..].repeat(extrude)].concat()
            };
            stream.write_all(&row.iter().map(line).collect::<Vec<_>>().concat())?;
        }
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

impl Export {
    /// Aseprite's JSON for a sheet that is saved under the name `image`. `None` for any other format.
    pub fn sheet_json(&self, image: &str) -> Option<String> {
        let Format::Sheet { grid, extrude } = self.format else { return None };
        Some(format!("{:#}", describe(self, grid, extrude, image)))
    }
}

fn describe(export: &Export, grid: Grid, extrude: u32, image: &str) -> Value {
    let (Size { width, height }, sheet) = (export.size, grid.sheet_size(export.size, extrude));
    let frame = |index: u32| {
        let x = index % grid.columns * (width + 2 * extrude) + extrude;
        let y = index / grid.columns * (height + 2 * extrude) + extrude;
        let entry = json!({
            "frame": { "x": x, "y": y, "w": width, "h": height },
            "rotated": false,
            "trimmed": false,
            "spriteSourceSize": { "x": 0, "y": 0, "w": width, "h": height },
            "sourceSize": { "w": width, "h": height },
            "duration": export.timeline.rate.units_in(index, Duration::from_millis(1)),
        });
        (index.to_string(), entry)
    };
    json!({
        "frames": (0..export.timeline.frames).map(frame).collect::<Map<_, _>>(),
        "meta": {
            "app": env!("CARGO_PKG_NAME"),
            "version": env!("CARGO_PKG_VERSION"),
            "image": image,
            "format": "RGBA8888",
            "size": { "w": sheet.width, "h": sheet.height },
            "scale": "1",
            "frameTags": [{ "name": "burn", "from": 0, "to": export.timeline.frames.saturating_sub(1), "direction": "forward" }],
        },
    })
}
