//! Sprite sheets, written a row of sprites at a time, with Aseprite's JSON beside them.

use std::fs::File;
use std::io::Write;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use lieska::Size;
use serde_json::{Map, Value, json};

use super::{Finished, Plan, Sink};
use crate::cli::Usage;
use crate::output::{Staged, cannot_write};

const APP: &str = "lieska";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    columns: u32,
    rows: u32,
}

impl Grid {
    pub fn cells(self) -> u32 {
        self.columns * self.rows
    }

    pub fn sheet_size(self, sprite: Size, extrude: u32) -> Result<Size, Usage> {
        let size = Size::new(self.columns * (sprite.width + 2 * extrude), self.rows * (sprite.height + 2 * extrude));
        if size.width.max(size.height) > Size::MAX_SIDE {
            let limit = Size::MAX_SIDE;
            return Err(Usage(format!(
                "the sheet would be {size}, and the limit is {limit} a side; give a smaller --size"
            )));
        }
        Ok(size)
    }
}

impl FromStr for Grid {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let count = |text: &str| text.trim().parse().ok().filter(|count| (1..=1000).contains(count));
        let counts = text.split_once(['x', 'X', '×']).and_then(|(columns, rows)| count(columns).zip(count(rows)));
        counts.map(|(columns, rows)| Self { columns, rows }).ok_or("write COLSxROWS, each from 1 to 1000, as in 8x4")
    }
}

pub struct Sheet {
    stream: png::StreamWriter<'static, File>,
    files: Vec<Staged>,
    plan: Plan,
    grid: Grid,
    /// The sprites of the row that is being filled.
    row: Vec<Vec<u8>>,
}

impl Sheet {
    pub fn create(plan: &Plan, grid: Grid) -> Result<Self> {
        let size = grid.sheet_size(plan.size, plan.extrude)?;
        let (picture, file) = Staged::create(&plan.path, &plan.inputs)?;
        let json = serde_json::to_vec_pretty(&describe(plan, grid, size))?;
        let json_path = plan.path.with_extension("json");
        // The user never named this file, so only one of our own may be replaced.
        let is_ours =
            |older: Vec<u8>| serde_json::from_slice::<Value>(&older).is_ok_and(|older| older["meta"]["app"] == APP);
        if json_path.symlink_metadata().is_ok()
            && !(json_path.is_file() && std::fs::read(&json_path).is_ok_and(is_ours))
        {
            bail!("{}: a file of that name is there, and Lieska did not write it", cannot_write(&json_path));
        }
        let json = Staged::holding(&json_path, &plan.inputs, &json)?;
        let writer = super::png::start(file, size, plan.channels).with_context(|| cannot_write(&plan.path))?;
        let stream = writer.into_stream_writer_with_size(1 << 16)?;
        Ok(Self { stream, files: vec![picture, json], plan: plan.clone(), grid, row: Vec::new() })
    }

    fn write_row(&mut self) -> Result<()> {
        let (pixel, extrude) = (self.plan.channels as usize, self.plan.extrude as usize);
        let (width, height) = (self.plan.size.width as usize * pixel, self.plan.size.height as usize);
        for y in 0..height + 2 * extrude {
            let mut line = Vec::new();
            for sprite in &self.row {
                let own = &sprite[y.saturating_sub(extrude).min(height - 1) * width..][..width];
                line.extend([&own[..pixel].repeat(extrude), own, &own[width - pixel..].repeat(extrude)].concat());
            }
            self.stream.write_all(&line)?;
        }
        self.row.clear();
        Ok(())
    }
}

impl Sink for Sheet {
    fn write(&mut self, frame: &[u8]) -> Result<()> {
        self.row.push(frame.to_vec());
        if self.row.len() == self.grid.columns as usize { self.write_row() } else { Ok(()) }
    }

    fn finish(mut self: Box<Self>) -> Result<Finished> {
        let blank = vec![0; self.plan.size.count() * self.plan.channels as usize];
        (self.plan.timeline.frames..self.grid.cells()).try_for_each(|_| self.write(&blank))?;
        self.stream.finish()?;
        Ok(self.files.into())
    }
}

fn describe(plan: &Plan, grid: Grid, sheet: Size) -> Value {
    let (Size { width, height }, extrude) = (plan.size, plan.extrude);
    let frame = |index: u32| {
        let x = index % grid.columns * (width + 2 * extrude) + extrude;
        let y = index / grid.columns * (height + 2 * extrude) + extrude;
        let entry = json!({
            "frame": { "x": x, "y": y, "w": width, "h": height },
            "rotated": false,
            "trimmed": false,
            "spriteSourceSize": { "x": 0, "y": 0, "w": width, "h": height },
            "sourceSize": { "w": width, "h": height },
            "duration": plan.timeline.rate.units_in(index, Duration::from_millis(1)),
        });
        (index.to_string(), entry)
    };
    json!({
        "frames": (0..plan.timeline.frames).map(frame).collect::<Map<_, _>>(),
        "meta": {
            "app": APP,
            "version": env!("CARGO_PKG_VERSION"),
            "image": plan.path.file_name().unwrap_or_default().to_string_lossy(),
            "format": "RGBA8888",
            "size": { "w": sheet.width, "h": sheet.height },
            "scale": "1",
            "frameTags": [{ "name": "burn", "from": 0, "to": plan.timeline.frames - 1, "direction": "forward" }],
        },
    })
}
