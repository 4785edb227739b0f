//! Plays a scene's clip.

use std::sync::Arc;
use std::time::Duration;

use super::assembled::Scene;
use super::clip::{Clip, Frames};
use super::fit::{Fit, FuelFrame};
use super::fuel::{Footprint, Fuel};
use crate::Result;

/// Formats round their frames' times, so a frame counts as due this early.
const ROUNDING: Duration = Duration::from_millis(4);
/// How long the trail from one frame to the next burns.
const TRAIL_TIME: Duration = Duration::from_millis(45);

/// Decodes and draws a clip's frames for [`Fire::show`](crate::Fire::show). That takes time, so give
/// it a thread of its own, or do as an export does and wait. It holds one frame.
#[derive(Default)]
pub struct Reel {
    reading: Option<Reading>,
    /// What the current frame was drawn for, and where it has fuel.
    drawn: Option<(Arc<Fit>, Footprint)>,
    /// That frame without its trail, and when it is due.
    untrailed: Option<(FuelFrame, Duration)>,
}

struct Reading {
    of: Fuel,
    frames: Frames,
    current: Fuel,
    /// When the current frame starts and ends.
    start: Duration,
    end: Duration,
}

impl Reel {
    /// The fuel at this time, unless it is what the last call gave. The clip repeats. `scene` is the one that
    /// the fire burns, from [`Program::scene`](crate::Program::scene), and needs no clip.
    pub fn frame_at(&mut self, scene: &Scene, time: Duration) -> Result<Option<FuelFrame>> {
        let (Some(clip), Some(fit)) = (scene.clip(), &scene.fit) else {
            *self = Self::default();
            return Ok(None);
        };
        let time = Duration::from_nanos_u128((time + ROUNDING).as_nanos() % clip.length.as_nanos().max(1));
        self.drawn.take_if(|(drawn_for, _)| !Arc::ptr_eq(drawn_for, fit));
        let (reading, has_moved) = Reading::wound(self.reading.take(), scene, clip, time)?;
        let reading = self.reading.insert(reading);
        if !has_moved && self.drawn.is_some() {
            return Ok(self.untrailed.take_if(|(_, due)| *due <= time).map(|(frame, _)| frame));
        }

        let frame = fit.order.draw(&reading.current);
        let footprint = Footprint::of(&frame.mask);
        let trailed = self.drawn.as_ref().and_then(|(_, before)| footprint.trailed(&frame.mask, before));
        self.drawn = Some((fit.clone(), footprint));
        self.untrailed = trailed.is_some().then(|| (frame.clone(), time + TRAIL_TIME));
        Ok(Some(FuelFrame { mask: trailed.map_or(frame.mask, Arc::new), face: frame.face }))
    }
}

impl Reading {
    /// At the frame that shows at `time`, and whether that is another one.
    fn wound(known: Option<Self>, scene: &Scene, clip: &Clip, time: Duration) -> Result<(Self, bool)> {
        let (of, zero) = (scene.fuel.clone(), Duration::ZERO);
        let mut reading = match known.filter(|reading| reading.of == of && reading.start <= time) {
            Some(reading) => reading,
            None => Self { frames: (clip.open)()?, current: of.clone(), of, start: zero, end: zero },
        };
        let mut latest = None;
        while reading.end <= time
            && let Some(still) = reading.frames.next().transpose()?
        {
            (reading.start, reading.end) = (reading.end, reading.end + still.length);
            latest = Some(still);
        }
        let Some((picture, still)) = scene.fuel.picture().zip(latest) else { return Ok((reading, false)) };
        reading.current = Fuel::Picture(Arc::new(picture.showing(still)));
        Ok((reading, true))
    }
}
