//! The library's export, into memory.

use js_sys::{Function, Promise, Uint8Array};
use lieska::export::{Channels, Export, Format, Grid, Moment, Play, Rate, Timeline};
use lieska::{Error, Fire, Scene};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use crate::burner::Burner;
use crate::refusal::{Refusal, Result};

/// One that a GIF plays exactly.
const RATE: u16 = 25;
const SHEET: &str = "8x4";

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Download {
    Still,
    Gif,
    Apng,
    Sheet,
}

#[wasm_bindgen]
impl Burner {
    /// `progress` is given the frames done and their number, and cancels by returning false. A sheet has
    /// a second file: its JSON, which names the first as `name`.
    #[wasm_bindgen(unchecked_return_type = "Promise<Uint8Array<ArrayBuffer>[]>")]
    pub fn download(
        &self,
        what: Download,
        name: String,
        size: &str,
        seconds: f64,
        has_alpha: bool,
        progress: Function,
    ) -> Result<Promise> {
        let mut draft = self.controller.shown().draft.clone();
        draft.edits.set("size", size)?;
        let scene = draft.reload(&mut self.loader.clone())?;
        let export = plan(what, &scene, seconds, has_alpha)?;
        let gpu = self.screen.as_ref().ok_or(Error::Gpu("the GPU is not ready".into()))?.gpu.clone();
        let hook = move |_: &mut Fire, moment: Moment| {
            let done = if moment.is_written { moment.frame + 1 } else { 0 };
            let goes_on = progress.call2(&JsValue::NULL, &done.into(), &export.timeline.frames.into());
            if goes_on.is_ok_and(|answer| answer != JsValue::FALSE) { Ok(()) } else { Err(Error::Cancelled) }
        };
        Ok(future_to_promise(async move {
            let mut bytes = Vec::new();
            export.writing(&gpu, scene, &mut bytes, hook).await.map_err(Refusal::from)?;
            let files = std::iter::once(bytes).chain(export.sheet_json(&name).map(String::into_bytes));
            Ok(files.map(|bytes| Uint8Array::from(&bytes[..])).collect::<js_sys::Array>().into())
        }))
    }
}

fn plan(what: Download, scene: &Scene, seconds: f64, has_alpha: bool) -> lieska::Result<Export> {
    let grid: Grid = SHEET.parse().map_err(|cause: &str| Error::Export(cause.into()))?;
    let play = if scene.settings().duration > 0.0 { Play::Once } else { Play::Loop };
    let moving =
        Timeline { rate: Rate::whole(RATE), frames: (seconds * f64::from(RATE)).round() as u32, warmup: None, play };
    let (format, timeline) = match what {
        Download::Still => (Format::Png, Timeline { rate: Rate::whole(60), frames: 1, play: Play::Freely, ..moving }),
        Download::Gif => (Format::GIF, moving),
        Download::Apng => (Format::Apng, moving),
        Download::Sheet => {
            let rate = Rate::near(f64::from(grid.cells()) / seconds).map_err(Error::Export)?;
            (Format::Sheet { grid, extrude: 0 }, Timeline { rate, frames: grid.cells(), ..moving })
        }
    };
    let channels = if has_alpha { Channels::Straight } else { Channels::Opaque };
    Ok(Export { format, size: scene.settings().size, channels, timeline })
}
