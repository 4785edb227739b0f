//! Makes an export: draws, converts, compresses and writes.

use std::io::Write;

use super::pixels::{Converter, difference};
use super::plan::{Channels, Export, Format};
use super::player::{Moment, Player};
use super::quantiser::Quantiser;
use super::report::{Inspector, Report};
use super::timeline::Play;
use super::turn::Turn;
use super::{gif, lanes, png, sheet};
use crate::{Fire, Gpu, Offscreen, Result, Scene};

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
        let mut screen = self.screen(gpu, scene)?;
        let scene = screen.fire().program().scene().clone();
        let mut player = Player::warmed_up(screen, self.timeline, hook).await?;
        let mut joint = None;
        if let Play::Intro(_) = self.timeline.play {
            joint = Some(player.next_picture(false)?.pixels().await?);
            player.start_intro(self.timeline.frames);
        }
        let first = player.next_picture(true)?;
        lanes::check_memory(self)?;
        let first = first.pixels().await?;
        let joint = joint.or_else(|| (self.timeline.play == Play::Loop).then(|| first.clone()));

        let (converter, inspector) = (Converter::new(self.channels, self.format, &scene), Inspector::new(self, &scene));
        let converted = |turn: &Turn, pixels: Vec<u8>| {
            inspector.see(turn.frame, &pixels);
            converter.apply(pixels)
        };
        let draw = || player.next_picture(true);
        if let Format::Gif { colours } = self.format {
            let quantiser = Quantiser::new(self, colours, &scene, &converter.apply(first.clone()));
            let encode = |turn, pixels| Ok(gif::compress(self, &quantiser, &converted(&turn, pixels), turn));
            lanes::run(self, first, draw, encode, |frames| gif::write(self, &quantiser.table, frames, &mut out))
                .await?;
        } else {
            let encode = |turn, pixels| self.compress(converted(&turn, pixels));
            lanes::run(self, first, draw, encode, |frames| self.join(frames, &mut out)).await?;
        }
        out.flush()?;

        let jump = match joint {
            Some(start) => difference(&start, &player.next_picture(false)?.pixels().await?),
            None => 0,
        };
        Ok(inspector.report(&scene, jump, player.is_calmed))
    }

    fn compress(&self, pixels: Vec<u8>) -> Result<Vec<u8>> {
        match self.format {
            Format::Png => png::encode(&pixels, self.size, self.channels),
            Format::Apng => png::image_data(&pixels, self.size, self.channels),
            _ => Ok(pixels),
        }
    }

    fn join(&self, mut frames: impl Iterator<Item = Result<Vec<u8>>>, mut out: impl Write) -> Result<()> {
        match self.format {
            Format::Apng => png::write_animation(self, frames, out),
            Format::Sheet { grid, extrude } => sheet::write(self, grid, extrude, frames, out),
            _ => frames.try_for_each(|frame| Ok(out.write_all(&frame?).and_then(|()| out.flush())?)),
        }
    }

    /// A cold fire to draw the frames with.
    pub(super) fn screen(&self, gpu: &Gpu, scene: Scene) -> Result<Offscreen> {
        self.check()?;
        scene.check_fuel(self.size)?;
        if let Some(lap) = self.timeline.lap() {
            scene.check_lap(self.timeline.rate.time_of(lap), self.timeline.rate.time_of(1))?;
        }
        let scene = match (self.channels, self.format) {
            (Channels::Heat, _) => scene.showing_heat(),
            (_, Format::Gif { .. }) => scene.without_dither(),
            _ => scene,
        };
        Offscreen::new(gpu, scene, self.size, self.channels.has_alpha())
    }
}
