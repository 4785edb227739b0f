//! What outlives a GPU device: the edited scene, the sound, and the ways in from outside.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use lieska::controller::{Action, Command, Controller, Effect, Queue};
use lieska::{Catalogue, Loader, Sound};

use super::inbox::{self, CAPACITY, Mailer, Post};
use super::news::News;
use super::shelf::Shelf;
use super::{lines, osc};
use crate::cli::{ControlOptions, EngineOptions, SceneOptions};
use crate::sound::{Listener, Player};

const BLEND_BEFORE_AN_AUDIENCE: Duration = Duration::from_secs(1);

/// Where the pictures go.
#[derive(Clone, Copy)]
pub struct Outlet {
    pub has_audience: bool,
    pub is_transparent: bool,
}

pub struct Show {
    pub controller: Controller,
    /// With the last good version of each file.
    pub loader: Loader,
    pub engine: EngineOptions,
    pub shelf: Shelf,
    pub news: News,
    pub mailer: Mailer,
    /// What the controller has left to the shell.
    pub actions: Vec<Action>,
    pub(super) first_read: SystemTime,
    /// Where the fire's clock starts.
    pub time: Duration,
    opened: Instant,
    inbox: Receiver<Post>,
    queue: Queue,
    listener: Option<Listener>,
    player: Option<Arc<Player>>,
}

impl Show {
    pub fn open(options: &SceneOptions, control: &ControlOptions, outlet: Outlet) -> Result<Self> {
        let (first_read, (mailer, inbox), shelf) = (SystemTime::now(), inbox::open(), Shelf::new());
        let (draft, loader, scene) = options.load(None)?;
        scene.check_fuel(scene.settings().size)?;
        let teller = mailer.clone();
        let tell = move |text: String| teller.send(Post::Notice(text));
        let listener = options.sound_device().map(|name| Listener::start(&name, tell.clone())).transpose()?;
        let mut news = News::new(control.stdin || control.osc.is_some());
        if let Some(address) = control.osc {
            news.tell(format!("listening for OSC on {}", osc::listen(address, mailer.clone())?));
        }
        control.stdin.then(|| lines::listen(mailer.clone()));
        let player = scene.soundtrack().map(|soundtrack| Player::start(soundtrack.file(), tell));

        let mut controller = Controller::new(draft, scene).with_transparency(outlet.is_transparent);
        shelf.presets().iter().for_each(|file| controller.offer(Catalogue::Presets, &file.display().to_string()));
        let blend = control.blend.or(outlet.has_audience.then_some(BLEND_BEFORE_AN_AUDIENCE));
        controller.run(Command::Blend(blend.unwrap_or_default()), Duration::ZERO);
        Ok(Self {
            controller,
            loader,
            engine: options.engine.clone(),
            shelf,
            news,
            mailer,
            actions: Vec::new(),
            first_read,
            time: Duration::ZERO,
            opened: Instant::now(),
            inbox,
            queue: Queue::default(),
            listener,
            player,
        })
    }

    /// The controller's time.
    pub fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    /// Gives the controller what has come from outside.
    pub(super) fn take_post(&mut self) -> Vec<Effect> {
        let now = self.now();
        let mut effects = self.queue.go_on(&mut self.controller, now);
        for post in self.inbox.try_iter().take(CAPACITY) {
            let command = match post {
                Post::Command(Command::Preset(name)) => {
                    Ok(Command::Preset(self.shelf.known_preset(&name).unwrap_or(name)))
                }
                Post::Command(command) => Ok(command),
                Post::KnownPreset(name) => (self.shelf.known_preset(&name).map(Command::Preset))
                    .ok_or_else(|| format!("OSC: no built-in or saved preset is named `{name:.100}`")),
                Post::Complaint(text) => Err(text),
                Post::Notice(text) => {
                    effects.push(Effect::Notice(text));
                    continue;
                }
            };
            match command {
                Ok(command) => effects.extend(self.queue.push(command, &mut self.controller, now)),
                Err(complaint) => self.news.warn(&complaint),
            }
        }
        effects
    }

    /// What is heard now. A file pauses with the fire.
    pub(super) fn sound(&self) -> Option<Sound> {
        let played = self.player.as_ref().zip(self.controller.scene().soundtrack()).map(|(player, soundtrack)| {
            player.is_paused.store(self.controller.is_paused(), Ordering::Relaxed);
            soundtrack.at(player.time())
        });
        played.or(self.listener.as_ref().map(Listener::sound))
    }
}
