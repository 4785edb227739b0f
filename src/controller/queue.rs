//! Commands from outside, which may come faster than scenes load.
//!
//! A change that might not load is tried alone, so that its refusal takes no other edit with it, and
//! `replay` waits for the text that came before it. Numbers never wait, and a newer value for a key
//! replaces one that is still waiting.

use std::collections::VecDeque;
use std::time::Duration;

use super::command::{Command, Effect};
use super::state::Controller;
use crate::Error;

const MAX_WAITING: usize = 256;

/// Gives commands to a controller in their order, with no backlog.
#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<Command>,
    /// Whether the scene that is loading has a change that might be refused.
    is_on_trial: bool,
}

impl Queue {
    /// Takes a command, and runs it now unless it has to wait.
    pub fn push(&mut self, command: Command, controller: &mut Controller, now: Duration) -> Vec<Effect> {
        let mut effects = self.go_on(controller, now);
        if self.is_on_trial {
            let is_number = matches!(&command, Command::Set(key, _) | Command::Fader(key, _) if controller.scene().dial(key).is_some());
            let is_instant = is_number || matches!(command, Command::Gesture(_));
            if is_instant {
                let done = controller.run(command.clone(), now);
                // It stays in the queue too if what is waiting, such as a preset, might take it back.
                let is_finished = self.waiting.is_empty() || matches!(done[..], [Effect::Refusal(_)]);
                effects.extend(done);
                if is_finished {
                    return effects;
                }
            }
            self.waiting.retain(|older| !command.supersedes(older));
        }
        self.waiting.push_back(command);
        if self.waiting.len() > MAX_WAITING {
            self.waiting.pop_front();
            let cause = format!("at most {MAX_WAITING} can wait for a scene to load, so the oldest are dropped");
            effects.push(Effect::Refusal(Error::value("commands", "so many", cause)));
        }
        effects.extend(self.go_on(controller, now));
        effects
    }

    /// Runs what no longer has to wait. Call it whenever a scene has loaded or been refused.
    pub fn go_on(&mut self, controller: &mut Controller, now: Duration) -> Vec<Effect> {
        let mut effects = Vec::new();
        self.is_on_trial &= controller.is_loading();
        while let Some(command) = self.waiting.pop_front_if(|_| !self.is_on_trial) {
            let is_sure = matches!(command, Command::Cycle(..) | Command::Undo | Command::Redo);
            let done = controller.run(command, now);
            self.is_on_trial = !is_sure && done.iter().any(|effect| matches!(effect, Effect::Load(_)));
            effects.extend(done);
        }
        effects
    }
}

impl Command {
    fn supersedes(&self, older: &Self) -> bool {
        match (self, older) {
            (Self::Preset(_), Self::Preset(_)) | (Self::Gesture(_), Self::Gesture(_)) => true,
            (Self::Replay, Self::Replay) | (Self::Blend(_), Self::Blend(_)) => true,
            _ => self.key().is_some_and(|key| older.key() == Some(key)),
        }
    }

    fn key(&self) -> Option<&str> {
        match self {
            Self::Set(key, _)
            | Self::Fader(key, _)
            | Self::Animate(key, _)
            | Self::React(key, _)
            | Self::Reset(key) => Some(key),
            _ => None,
        }
    }
}
