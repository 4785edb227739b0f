//! [`Controller`]: the edited preset, the scene that shows it, and the clock's state.

use std::time::Duration;

use super::command::{Change, Effect};
use super::history::History;
use super::pace::Pace;
use super::request::{Request, can_coarsen};
use crate::{Catalogue, Draft, Preset, Scene, Setting, Value};

/// Fuel that has been moved or stretched is drawn anew once it has stood still for this long.
pub(super) const SETTLING: Duration = Duration::from_millis(150);

/// Turns commands into effects. Times are from any start that stays the same.
#[derive(Clone)]
pub struct Controller {
    /// The newest request, with the numbers that were set since.
    pub(super) wanted: Request,
    /// The same for the last one that loaded, and its scene as it was asked for.
    pub(super) shown: Request,
    pub(super) scene: Scene,
    pub(super) history: History,
    own_choices: Vec<(Catalogue, String)>,
    /// When the fuel is to be drawn anew.
    pub(super) refit_at: Option<Duration>,
    pub(super) is_paused: bool,
    pub(super) is_held: bool,
    /// The draft as it was when it was last saved.
    pub(super) saved: Draft,
    pub(super) steps_asked: Duration,
    pub(super) pace: Pace,
    pub(super) blend: Duration,
}

impl Controller {
    /// `scene` is what `draft` loaded as, and it is shown at its own size until a [`Resize`](super::Command::Resize).
    pub fn new(draft: Draft, scene: Scene) -> Self {
        let request = Request {
            draft: draft.clone(),
            is_transparent: false,
            number: 0,
            size: scene.settings().size,
            coarse_cell: None,
        };
        let mut controller = Self {
            wanted: request.clone(),
            shown: request,
            scene,
            history: History::default(),
            own_choices: Vec::new(),
            refit_at: None,
            is_paused: false,
            is_held: false,
            saved: draft,
            steps_asked: Duration::ZERO,
            pace: Pace::default(),
            blend: Duration::ZERO,
        };
        controller.remember_choices();
        controller
    }

    /// The same for a picture that is blended over a background from its first frame.
    pub fn with_transparency(mut self, is_transparent: bool) -> Self {
        (self.wanted.is_transparent, self.shown.is_transparent) = (is_transparent, is_transparent);
        self
    }

    /// Takes the scene that a request loaded as, or loaded as again after one of its files changed.
    /// Set the fire's program first: the effects bring it up to date with the numbers set meanwhile.
    pub fn loaded(&mut self, request: &Request, scene: Scene) -> Vec<Effect> {
        if (request.coarse_cell, scene.settings().cell) != (self.shown.coarse_cell, self.scene.settings().cell) {
            self.pace.start_trial();
        }
        let is_new_preset = request.draft.base != self.shown.draft.base;
        self.shown = if request.number == self.wanted.number { &self.wanted } else { request }.clone();
        let painted = std::mem::replace(&mut self.scene, scene).settings.strokes;
        let repaint = (painted != self.scene.settings.strokes).then(|| {
            let wanted = self.wanted.draft.edits.value("strokes").and_then(Value::as_str);
            wanted.inspect(|&wanted| self.scene.settings.strokes = wanted.into());
            Effect::Fire(Change::Repaint(self.scene.settings.strokes.clone()))
        });
        self.is_held &= !is_new_preset;
        self.remember_choices();
        let set = |(key, number): (&str, f32)| {
            let dial = self.scene.dial(key)?;
            self.scene.set(dial, number).ok().map(|()| Effect::Fire(Change::Set(dial, number)))
        };
        let replay = is_new_preset.then_some(Effect::Fire(Change::Seek(Duration::ZERO)));
        self.wanted.draft.edits.numbers().filter_map(set).chain(replay).chain(repaint).collect()
    }

    /// How long to [blend](crate::Fire::blend_to) to a request's scene. Ask before it is [`loaded`](Self::loaded).
    pub fn blend_for(&self, request: &Request, scene: &Scene) -> Duration {
        let (old, new) = (self.scene.settings(), scene.settings());
        // Stops that are being dragged have to follow the hand.
        let is_dragged = [old, new].iter().all(|s| s.palette.contains(',')) && self.history.is_dragging("palette");
        let is_other = request.draft.base != self.shown.draft.base
            || old.flow != new.flow
            || (old.palette != new.palette && !is_dragged);
        if is_other && !self.is_paused { self.blend } else { Duration::ZERO }
    }

    /// Whether a request has yet to load or be refused.
    pub fn is_loading(&self) -> bool {
        self.wanted.number != self.shown.number
    }

    /// Hears that a request did not load. If it was the newest, its edit is dropped.
    pub fn refused(&mut self, request: &Request) {
        if request.number == self.wanted.number {
            (self.wanted.draft, self.shown.number) = (self.shown.draft.clone(), request.number);
            self.history.forget_refused(&self.wanted.draft);
        }
    }

    /// The time to move the fire on by, for a frame that starts now.
    pub fn start_frame(&mut self, now: Duration) -> Duration {
        if !self.is_paused {
            return self.pace.next_frame(now);
        }
        self.rest();
        std::mem::take(&mut self.steps_asked)
    }

    /// Hears how long the GPU worked on a frame, unless something else was using it too.
    pub fn end_frame(&mut self, now: Duration, work: Option<Duration>) -> Vec<Effect> {
        work.inspect(|&work| self.pace.record_work(work));
        match self.refit_at {
            Some(due) if due <= now => vec![self.load()],
            None if !self.is_loading() => self.adapt(),
            _ => Vec::new(),
        }
    }

    /// Keeps the time until the next frame from counting, as while the window is hidden.
    pub fn rest(&mut self) {
        self.pace.rest();
    }

    /// Whether nothing will change until the next command.
    pub fn is_idle(&self) -> bool {
        self.is_paused && self.refit_at.is_none()
    }

    /// Whether the clock is stopped.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether the keyframes' time is held, so that the fire is to [`warm_up`](crate::Fire::warm_up) in place of advancing.
    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// Whether the picture was last asked to be blended over a background.
    pub fn is_transparent(&self) -> bool {
        self.wanted.is_transparent
    }

    /// Whether there are edits that no file has.
    pub fn is_unsaved(&self) -> bool {
        self.wanted.draft.edits != Preset::newest() && self.wanted.draft != self.saved
    }

    /// Whether there is anything to undo, and to redo.
    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        self.history.can_go()
    }

    /// The frame times.
    pub fn pace(&self) -> &Pace {
        &self.pace
    }

    /// What the user has asked for, which may not have loaded yet.
    pub fn draft(&self) -> &Draft {
        &self.wanted.draft
    }

    /// The last request that loaded.
    pub fn shown(&self) -> &Request {
        &self.shown
    }

    /// Its scene as it was asked for: never coarsened.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// A setting's newest value.
    pub fn value(&self, setting: &Setting) -> Value {
        self.draft().edits.value(&setting.key()).cloned().unwrap_or_else(|| setting.value(self.scene.settings()))
    }

    /// The built-ins, and then the user's own files that have been used.
    pub fn choices(&self, set: Catalogue) -> Vec<String> {
        let own = self.own_choices.iter().filter(|(of, _)| *of == set).map(|(_, name)| name.clone());
        set.names().into_iter().map(String::from).chain(own).collect()
    }

    /// Coarsens the cells on a GPU that is slow, and refines them again when it has time to spare.
    fn adapt(&mut self) -> Vec<Effect> {
        let size = self.wanted.size;
        let finest = self.scene.settings().cell_side(size);
        let cell = self.wanted.coarse_cell.unwrap_or(finest);
        let coarser = (self.pace.coarsening() * cell).min(self.scene.coarsest(size));
        if coarser > cell && can_coarsen(&self.scene) {
            self.wanted.coarse_cell = Some(coarser);
            self.pace.lose_trust();
            let notice = format!(
                "this GPU is slow at {size}, so the fire has less detail for now; --cell {finest} keeps all of it"
            );
            return vec![self.load(), Effect::Notice(notice)];
        }
        if self.wanted.coarse_cell.is_some() && self.pace.has_time_to_spare() {
            self.wanted.coarse_cell = Some(cell - 1).filter(|&finer| finer > finest);
            return vec![self.load()];
        }
        Vec::new()
    }

    pub(super) fn load(&mut self) -> Effect {
        (self.wanted.number, self.refit_at) = (self.wanted.number + 1, None);
        Effect::Load(Box::new(self.wanted.clone()))
    }

    /// Adds a file of the user's to [`choices`](Self::choices).
    pub fn offer(&mut self, set: Catalogue, name: &str) {
        // Stops are typed or dragged anew each time, so only the newest are kept.
        self.own_choices.retain(|(_, known)| !(known.contains(',') && name.contains(',')) || known == name);
        if !self.choices(set).iter().any(|known| known.eq_ignore_ascii_case(name)) {
            self.own_choices.push((set, name.into()));
        }
    }

    fn remember_choices(&mut self) {
        let (base, s) = (self.shown.draft.base.clone(), self.scene.settings().clone());
        for (set, name) in [(Catalogue::Presets, base), (Catalogue::Flows, s.flow), (Catalogue::Palettes, s.palette)] {
            self.offer(set, &name);
        }
    }
}
