//! [`Controller`]: the edited preset, the scene that shows it, and the clock's state.

use std::path::Path;
use std::time::Duration;

use super::command::{Change, Command, Effect};
use super::history::History;
use super::pace::Pace;
use super::request::{Request, can_coarsen};
use crate::scene::extension;
use crate::{Catalogue, Cost, Draft, Error, Fire, Kind, Preset, Result, SETTINGS, STEP, Scene, Setting, Value};

/// Fuel that has been moved or stretched is drawn anew once it has stood still for this long.
const SETTLING: Duration = Duration::from_millis(150);

/// Turns commands into effects. Times are from any start that stays the same.
#[derive(Clone)]
pub struct Controller {
    /// The newest request, with the numbers that were set since.
    wanted: Request,
    /// The same for the last one that loaded, and its scene as it was asked for.
    shown: Request,
    scene: Scene,
    history: History,
    own_choices: Vec<(Catalogue, String)>,
    /// When the fuel is to be drawn anew.
    refit_at: Option<Duration>,
    is_paused: bool,
    steps_asked: Duration,
    pace: Pace,
}

impl Controller {
    /// `scene` is what `draft` loaded as, and it is shown at its own size until a [`Command::Resize`].
    pub fn new(draft: Draft, scene: Scene) -> Self {
        let request = Request { draft, number: 0, size: scene.settings().size, coarse_cell: None };
        let mut controller = Self {
            wanted: request.clone(),
            shown: request,
            scene,
            history: History::default(),
            own_choices: Vec::new(),
            refit_at: None,
            is_paused: false,
            steps_asked: Duration::ZERO,
            pace: Pace::default(),
        };
        controller.remember_choices();
        controller
    }

    /// Takes a command.
    pub fn run(&mut self, command: Command, now: Duration) -> Vec<Effect> {
        self.attempt(command, now).unwrap_or_else(|error| vec![Effect::Refusal(error)])
    }

    /// Takes the scene that a request loaded as, or loaded as again after one of its files changed.
    /// Set the fire's program first: the effects bring it up to date with the numbers set meanwhile.
    pub fn loaded(&mut self, request: &Request, scene: Scene) -> Vec<Effect> {
        if (request.coarse_cell, scene.settings().cell) != (self.shown.coarse_cell, self.scene.settings().cell) {
            self.pace.work.clear();
        }
        let is_new_preset = request.draft.base != self.shown.draft.base;
        self.shown = if request.number == self.wanted.number { &self.wanted } else { request }.clone();
        self.scene = scene;
        self.remember_choices();
        let set = |(key, number): (&str, f32)| {
            let dial = self.scene.dial(key)?;
            self.scene.set(dial, number).ok().map(|()| Effect::Fire(Change::Set(dial, number)))
        };
        let replay = is_new_preset.then_some(Effect::Fire(Change::Replay));
        self.wanted.draft.edits.numbers().filter_map(set).chain(replay).collect()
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
            None if self.wanted.number == self.shown.number => self.coarsen_if_slow(),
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

    fn attempt(&mut self, command: Command, now: Duration) -> Result<Vec<Effect>> {
        Ok(vec![match command {
            Command::Set(key, value) => {
                let named = SETTINGS.iter().filter(|setting| setting.key() == key);
                let ignored = self.scene.settings().rule.ignoring(named).map(Effect::Hint);
                return Ok(std::iter::once(self.set(&key, &value, now)?).chain(ignored).collect());
            }
            Command::Preset(name) => {
                self.history.record(&self.wanted.draft, None, now);
                self.wanted.draft = Draft::new(&name, self.wanted.draft.options.clone());
                self.load()
            }
            Command::Cycle(set, places) => return self.cycle(set, places, now),
            Command::Open(path) => return self.attempt(opening(&path), now),
            Command::Undo if self.history.undo(&mut self.wanted.draft) => self.load(),
            Command::Redo if self.history.redo(&mut self.wanted.draft) => self.load(),
            Command::Undo => Effect::Hint("nothing to undo".into()),
            Command::Redo => Effect::Hint("nothing to redo".into()),
            Command::TogglePause => {
                self.is_paused ^= true;
                return Ok(Vec::new());
            }
            Command::Step => {
                (self.is_paused, self.steps_asked) = (true, self.steps_asked + STEP);
                return Ok(Vec::new());
            }
            Command::Restart => Effect::Fire(Change::Restart),
            Command::Replay => Effect::Fire(Change::Replay),
            Command::Resize(size) if size.count() == 0 => return Ok(Vec::new()),
            Command::Resize(size) => {
                (self.wanted.size, self.wanted.coarse_cell, self.refit_at) = (size, None, Some(now + SETTLING));
                self.pace.work.clear();
                Effect::Fire(Change::Stretch(size))
            }
            Command::Gesture(gesture) => Effect::Fire(Change::Gesture(gesture)),
            Command::Shell(action) => Effect::Shell(action),
        }])
    }

    fn set(&mut self, key: &str, value: &Value, now: Duration) -> Result<Effect> {
        let mut edit = Preset::newest();
        edit.insert_value(key, value)?;
        // A shader that is still loading may have parameters of its own.
        if self.wanted.number == self.shown.number {
            edit.parameter_values(&self.scene.cast.parameters)?;
        }
        let dialled = edit.numbers().next().and_then(|(key, number)| Some((self.scene.dial(key)?, number)));
        dialled.map(|(dial, number)| self.scene.set(dial, number)).transpose()?;
        self.history.record(&self.wanted.draft, edit.numbers().next().map(|(key, _)| key), now);
        self.wanted.draft.edits.overlay(&edit);

        let Some((dial, number)) = dialled else { return Ok(self.load()) };
        self.shown.draft.edits.overlay(&edit);
        if SETTINGS.iter().any(|setting| setting.cost == Cost::Place(dial)) {
            self.refit_at = Some(now + SETTLING);
        }
        Ok(Effect::Fire(Change::Set(dial, number)))
    }

    fn cycle(&mut self, set: Catalogue, places: isize, now: Duration) -> Result<Vec<Effect>> {
        let setting = SETTINGS.iter().find(|setting| setting.kind == Kind::Source(Some(set)));
        let current = match (set, setting) {
            (Catalogue::Presets, _) => self.draft().base.clone(),
            (_, Some(setting)) => self.value(setting).as_str().unwrap_or_default().into(),
            _ => return Err(Error::value("a catalogue", format!("{set:?}"), "no setting chooses from it")),
        };
        let names = self.choices(set);
        let index = names.iter().position(|name| name.eq_ignore_ascii_case(&current)).unwrap_or(0);
        let name = &names[(index + places.rem_euclid(names.len() as isize) as usize) % names.len()];
        let command =
            setting.map_or(Command::Preset(name.clone()), |setting| Command::Set(setting.key(), name.as_str().into()));
        let hint = Effect::Hint(format!("{name}   {}", set.summary(name)).trim_end().into());
        Ok([vec![hint], self.attempt(command, now)?].concat())
    }

    fn coarsen_if_slow(&mut self) -> Vec<Effect> {
        let size = self.wanted.size;
        let cell = self.wanted.coarse_cell.unwrap_or(self.scene.settings().cell_side(size));
        let coarser = (self.pace.coarsening() * cell).min(size.height / Fire::MIN_SMOOTH_ROWS);
        if coarser <= cell || !can_coarsen(&self.scene) {
            return Vec::new();
        }
        self.wanted.coarse_cell = Some(coarser);
        let notice =
            format!("this GPU is slow at {size}, so a cell is now {coarser} pixels wide; --cell 1 keeps full detail");
        vec![self.load(), Effect::Notice(notice)]
    }

    fn load(&mut self) -> Effect {
        (self.wanted.number, self.refit_at) = (self.wanted.number + 1, None);
        Effect::Load(Box::new(self.wanted.clone()))
    }

    fn remember_choices(&mut self) {
        let (base, s) = (&self.shown.draft.base, self.scene.settings());
        for (set, name) in [(Catalogue::Presets, base), (Catalogue::Flows, &s.flow), (Catalogue::Palettes, &s.palette)]
        {
            if !self.choices(set).iter().any(|known| known.eq_ignore_ascii_case(name)) {
                self.own_choices.push((set, name.clone()));
            }
        }
    }
}

/// What a file is for.
fn opening(path: &Path) -> Command {
    let name = path.display().to_string();
    let key = match extension(path).as_str() {
        "toml" => return Command::Preset(name),
        "wgsl" => "flow",
        "ttf" | "otf" | "ttc" | "woff" | "woff2" => "font",
        "gpl" | "ggr" | "pal" | "psppalette" | "act" | "ase" | "map" | "hex" | "txt" => "palette",
        _ => "fuel",
    };
    Command::Set(key.into(), name.into())
}
