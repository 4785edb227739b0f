//! A fire in time: its loop, its act and its keyframes.

use std::time::Duration;

use super::burning::Fire;
use super::clock::SHORTEST_PERIOD;
use super::dance::Dance;
use super::pass::Input;
use super::phases::Phases;
use crate::Act;
use crate::scene::Cue;

impl Fire {
    /// Makes everything that drives the fire repeat after `length`, which is at least a
    /// millisecond. The picture then repeats too, once older heat has burnt away.
    pub fn set_loop(&mut self, length: Option<Duration>) {
        self.clock.loop_length = length.map(|length| length.max(SHORTEST_PERIOD));
        self.clock.set_lap(&self.program.scene);
        self.phases = Phases::default();
    }

    /// Says when the fire catches and goes out. `None` leaves that to the `duration` setting.
    pub fn set_act(&mut self, act: Option<Act>) {
        self.act = act;
    }

    /// Takes the keyframes and the act back to their start. The flames burn on.
    pub fn replay(&mut self) {
        self.seek(Duration::ZERO);
    }

    /// The same, to any time.
    pub fn seek(&mut self, time: Duration) {
        (self.clock.played, self.feeding) = (time, None);
    }

    /// The time since it was lit or replayed, which keyframes and clips follow.
    pub fn time(&self) -> Duration {
        self.clock.played
    }

    /// The host's time in which a looping fire's flames get at least so much of their own.
    #[cfg(feature = "export")]
    pub(crate) fn time_to_burn(&self, time: Duration) -> Duration {
        let (period, length) = (self.clock.period(self.settings()), self.clock.loop_length.unwrap_or_default());
        // A fire that all but stands still would take for ever.
        let laps = time.div_duration_f64(period.max(length / 20));
        // Where these have keyframes, only whole laps will do.
        let is_uneven = self
            .program
            .scene
            .driven
            .iter()
            .any(|one| matches!(one.dial, crate::Dial::TimeScale | crate::Dial::Scroll));
        length.mul_f64(if is_uneven { laps.ceil() } else { laps })
    }

    /// Gives the numbers their values at this time.
    pub(super) fn play(&mut self, time: Duration) {
        let (scene, stale) = (&mut self.program.scene, &mut self.stale);
        let repeat = Duration::from_secs_f32(scene.settings.repeat);
        let lap = self.clock.loop_length.or((repeat >= SHORTEST_PERIOD).then_some(repeat));
        let act = self.act.unwrap_or(Act::of(&scene.settings));
        // Each step sees for itself whether the fuel has changed.
        let turned = |dial| stale.extend(Input::changed_by(dial).filter(|&input| input != Input::Fuel));
        let cue = Cue { time, act, lap, heard: self.heard };
        self.sound = scene.play(cue, turned);
        let dance = self.sound.map_or(Dance::STILL, |sound| Dance::to(sound, &scene.settings));
        stale.extend((std::mem::replace(&mut self.dance, dance).cooling != dance.cooling).then_some(Input::Cooling));
        let progress = act.progress(&scene.settings, if self.act.is_some() { time } else { cue.within_lap() });
        stale.extend((progress.quench != self.progress.quench).then_some(Input::Cooling));
        self.progress = progress;
    }
}
