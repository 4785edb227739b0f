//! Makes an export: draws, converts, compresses and writes.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use super::pixels::{Converter, difference};
use super::plan::{Channels, Export, Format};
use super::player::{Moment, Player};
use super::{gif, lanes, png, sheet};
use crate::{Fire, Gpu, Offscreen, Result, Scene};

/// Two colours count as the same if no channel differs by more than this.
const UNSEEN: u8 = 2;

/// What there is to know about an export that was written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Why no flame shows, if none does.
    pub darkness: Option<String>,
    /// The most that a channel jumps by at the end of a loop that never settles.
    pub jump: Option<u8>,
    /// Whether buoyancy and pinch were left out, so that a loop would settle.
    pub was_calmed: bool,
}

impl Export {
    /// Writes the export to `out`. `hook` is called before the fire moves on, to change it or to show
    /// progress; an error from it, such as [`Cancelled`](crate::Error::Cancelled), ends the export.
    pub fn write(
        &self,
        gpu: &Gpu,
        scene: Scene,
        out: impl Write + Send,
        hook: impl FnMut(&mut Fire, Moment) -> Result<()>,
    ) -> Result<Report> {
        pollster::block_on(self.writing(gpu, scene, out, hook))
    }

    /// What [`write`](Self::write) waits for. A browser cannot wait, so await this there.
    pub async fn writing(
        &self,
        gpu: &Gpu,
        scene: Scene,
        mut out: impl Write + Send,
        hook: impl FnMut(&mut Fire, Moment) -> Result<()>,
    ) -> Result<Report> {
        self.check()?;
        scene.check_fuel(self.size)?;
        let scene = match (self.channels, self.format) {
            (Channels::Heat, _) => scene.showing_heat(),
            (_, Format::Gif) => scene.without_dither(),
            _ => scene,
        };
        let screen = Offscreen::new(gpu, scene.clone(), self.size, self.channels.has_alpha())?;
        let mut player = Player::warmed_up(screen, self.timeline, hook).await?;
        let first = player.next_picture(true)?;
        lanes::check_memory(self)?;
        let first = first.pixels().await?;
        let loop_start = self.timeline.is_loop.then(|| first.clone());

        let (converter, is_lit) = (Converter::new(self, &scene), AtomicBool::new(false));
        let quantiser =
            (self.format == Format::Gif).then(|| gif::Quantiser::new(self, &scene, &converter.apply(first.clone())));
        let cold = scene.palette().premultiplied(self.channels.has_alpha(), scene.settings().palette_stepped)[0];
        let encode = |pixels: Vec<u8>| {
            if !is_lit.load(Ordering::Relaxed) && pixels.chunks(4).any(|pixel| difference(&pixel[..3], &cold) > UNSEEN)
            {
                is_lit.store(true, Ordering::Relaxed);
            }
            let pixels = converter.apply(pixels);
            match (&quantiser, self.format) {
                (Some(quantiser), _) => Ok(quantiser.compress(&pixels)),
                (_, Format::Png) => png::encode(&pixels, self.size, self.channels),
                (_, Format::Apng) => png::image_data(&pixels, self.size, self.channels),
                _ => Ok(pixels),
            }
        };
        let write = |frames: &mut dyn Iterator<Item = Result<Vec<u8>>>| {
            match (&quantiser, self.format) {
                (Some(quantiser), _) => quantiser.write(frames, &mut out)?,
                (_, Format::Apng) => png::write_animation(self, frames, &mut out)?,
                (_, Format::Sheet { grid, extrude }) => sheet::write(self, grid, extrude, frames, &mut out)?,
                _ => {
                    for frame in frames {
                        out.write_all(&frame?).and_then(|()| out.flush())?;
                    }
                }
            }
            Ok(out.flush()?)
        };
        lanes::run(self, first, || player.next_picture(true), encode, write).await?;

        let jump = match loop_start {
            Some(start) => difference(&start, &player.next_picture(false)?.pixels().await?),
            None => 0,
        };
        Ok(Report {
            darkness: (!is_lit.into_inner()).then(|| scene.why_dark(self.size)),
            jump: (jump > UNSEEN).then_some(jump),
            was_calmed: player.is_calmed,
        })
    }
}
