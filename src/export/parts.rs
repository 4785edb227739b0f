//! An intro and an outro for a loop.

use std::time::Duration;

use super::pixels::difference;
use super::plan::Export;
use super::player::{MAX_SETTLING, Moment, Player, ROUNDING};
use super::timeline::{Play, Timeline};
use crate::{Act, Fire, Gpu, Result, Scene};

impl Export {
    /// An intro, this export as a loop, and an outro. Each leads exactly into the next, for which the
    /// intro has to last until the fire has forgotten how it caught. That is found by burning it, with
    /// `hook` called as in [`write`](Self::write).
    pub fn in_parts(
        &self,
        gpu: &Gpu,
        scene: Scene,
        hook: impl FnMut(&mut Fire, Moment) -> Result<()>,
    ) -> Result<[Self; 3]> {
        let (lap, settings) = (self.timeline.frames, scene.settings().clone());
        let part = |play: Play, frames: u32| Self { timeline: Timeline { play, frames, ..self.timeline }, ..*self };
        let intro = pollster::block_on(async {
            let (screen, timeline) = (self.screen(gpu, scene)?, part(Play::Loop, lap).timeline);
            let mut player = Player::warmed_up(screen, timeline, hook).await?;
            let (end_of_lap, mut forgetting) = (player.picture().await?, Duration::from_millis(1500));
            loop {
                let frames =
                    timeline.frames_in(Duration::from_secs_f32(settings.ignition)) + player.frames_to_burn(forgetting);
                player.start_intro(frames);
                (0..frames).try_for_each(|_| player.advance(false))?;
                if difference(&end_of_lap, &player.picture().await?) <= ROUNDING || forgetting >= MAX_SETTLING {
                    return Result::<u32>::Ok(frames);
                }
                forgetting = forgetting.mul_f32(1.4);
            }
        })?;
        let outro = self.timeline.frames_in(Act::outro_length(&settings)) + 1;
        Ok([part(Play::Intro(lap), intro), part(Play::Loop, lap), part(Play::Outro(lap), outro)])
    }
}
