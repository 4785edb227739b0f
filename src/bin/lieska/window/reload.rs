//! Loads and compiles scenes on a thread of their own, so that the fire burns on meanwhile.
//! A file that fails to load stays as it last was, and its error stands until it is fixed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use lieska::{Gpu, Loader, Preset, Program, Rule, Scene};

use super::watch::Watch;

/// An editor's save is several writes and renames. This is long enough for all of them.
const SAVE_TIME: Duration = Duration::from_millis(25);

/// What the user has asked to see.
#[derive(Clone, PartialEq)]
pub struct Request {
    /// A preset's name or file.
    pub base: String,
    /// From the command line. They outlast a change of preset.
    pub options: Preset,
    /// From the panel, the keys and dropped files.
    pub tweaks: Preset,
    /// The cell size that a slow GPU has been given, unless the user chose one.
    pub coarse_cell: Option<u32>,
}

impl Request {
    pub fn new(base: &str, options: Preset) -> Self {
        Self { base: base.into(), options, tweaks: Preset::default(), coarse_cell: None }
    }
}

/// A request that loaded, with the last good version of each of its files.
#[derive(Clone)]
pub struct Loaded {
    loader: Loader,
    base: Preset,
    /// When the first file was read.
    since: SystemTime,
    pub request: Request,
    /// The scene as the user asked for it, and as it is shown, which may be coarser.
    pub asked: Scene,
    pub shown: Scene,
}

impl Loaded {
    pub fn load(mut loader: Loader, request: Request) -> Result<Self> {
        let since = SystemTime::now();
        let base = Preset::open(&request.base)?;
        let mut preset = base.clone();
        preset.overlay(&request.options);
        let scene = loader.load(&preset)?;
        scene.check_fuel(scene.settings().size)?;
        Ok(Self { loader, base, since, request, asked: scene.clone(), shown: scene })
    }

    pub fn states(&self, key: &str) -> bool {
        self.base.states(key) || self.request.options.states(key)
    }

    /// Loads `request`, reading `changed` again.
    fn updated(&self, request: &Request, changed: Option<&PathBuf>) -> Result<Self> {
        let (mut loader, mut base) = (self.loader.clone(), self.base.clone());
        changed.inspect(|file| loader.forget(file));
        if request.base != self.request.base || changed.is_some_and(|file| Some(file.as_path()) == base.file()) {
            base = Preset::open(&request.base)?;
            // Fitting it to the flow, below, would hide a mistyped key.
            if !request.options.states("flow") {
                base.check_parameters(&*loader.flow(&base)?)?;
            }
        }
        let mut preset = base.clone();
        preset.overlay(&request.options);
        preset.overlay(&request.tweaks);
        preset.fit_to(&*loader.flow(&preset)?);
        let asked = loader.load(&preset)?;
        let shown = match request.coarse_cell.filter(|_| can_coarsen(&asked)) {
            Some(cell) => preset.set("cell", &cell.to_string()).and_then(|()| loader.load(&preset))?,
            None => asked.clone(),
        };
        Ok(Self { loader, base, since: self.since, request: request.clone(), asked, shown })
    }
}

/// Coarser cells would make a classic fire another fire, and the user's own choice stands.
pub fn can_coarsen(asked: &Scene) -> bool {
    asked.settings().cell == 0 && asked.settings().rule == Rule::Smooth
}

/// What the window hears after each piece of work.
pub struct Outcome {
    pub loaded: Loaded,
    pub program: Program,
    /// The number of the last request that has been dealt with.
    pub answered: u64,
    /// The error of each file that is broken now.
    pub errors: Vec<String>,
    /// Why the last request was turned down.
    pub refusal: Option<String>,
    pub reloaded: Vec<PathBuf>,
}

enum Job {
    Show(u64, Box<Request>),
    CheckFiles,
    Stop,
}

/// The window's end of the thread, which stops when this is dropped.
pub struct Reloader {
    jobs: Sender<Job>,
    thread: Option<JoinHandle<()>>,
    pub last_request: u64,
}

impl Reloader {
    pub fn start(gpu: Gpu, loaded: Loaded, program: Program, report: impl Fn(Outcome) + Send + 'static) -> Self {
        let (jobs, inbox) = channel();
        let wake = jobs.clone();
        let watch = Watch::new(loaded.since, move || drop(wake.send(Job::CheckFiles)));
        let watch = watch.inspect_err(|cause| crate::say(format_args!("files will not reload: {cause}"))).ok();
        let mut worker = Worker { gpu, loaded, program, watch, broken: BTreeMap::new() };
        // The first check starts the watching, and finds what was saved since loading.
        jobs.send(Job::CheckFiles).ok();
        let thread = Some(std::thread::spawn(move || worker.serve(&inbox, report)));
        Self { jobs, thread, last_request: 0 }
    }

    pub fn show(&mut self, request: &Request) {
        self.last_request += 1;
        self.jobs.send(Job::Show(self.last_request, Box::new(request.clone()))).ok();
    }
}

impl Drop for Reloader {
    fn drop(&mut self) {
        self.jobs.send(Job::Stop).ok();
        // A driver can crash if the program ends while another thread is letting go of its device.
        self.thread.take().map(JoinHandle::join);
    }
}

struct Worker {
    gpu: Gpu,
    loaded: Loaded,
    program: Program,
    watch: Option<Watch>,
    broken: BTreeMap<PathBuf, String>,
}

impl Worker {
    fn serve(&mut self, inbox: &Receiver<Job>, report: impl Fn(Outcome)) {
        let mut answered = 0;
        while let Ok(first) = inbox.recv() {
            if matches!(first, Job::CheckFiles) {
                std::thread::sleep(SAVE_TIME);
            }
            // Of a slider's many requests, only the newest matters.
            let mut request = None;
            for job in std::iter::once(first).chain(inbox.try_iter()) {
                match job {
                    Job::Show(number, newer) => (answered, request) = (number, Some(newer)),
                    Job::CheckFiles => {}
                    Job::Stop => return,
                }
            }
            // A folder may have been replaced, and what is saved in it from here on must wake us.
            self.follow_files();
            let changed = self.watch.as_mut().map(Watch::changed).unwrap_or_default();
            let refusal = request.as_ref().and_then(|request| self.attempt(request, None).err());
            let reloaded = self.reload(&changed);
            self.follow_files();
            if request.is_some() || !changed.is_empty() {
                let (loaded, program, errors) =
                    (self.loaded.clone(), self.program.clone(), self.broken.values().cloned().collect());
                report(Outcome { loaded, program, answered, errors, refusal, reloaded });
            }
        }
    }

    /// Returns the files that loaded.
    fn reload(&mut self, changed: &[PathBuf]) -> Vec<PathBuf> {
        let retried = self.broken.keys().filter(|file| !changed.is_empty() && !changed.contains(file));
        let (mut waiting, mut loaded): (Vec<PathBuf>, _) =
            (changed.iter().chain(retried).cloned().collect(), Vec::new());
        // One file's fix can be in another, so each success gives the rest another try.
        while let Some(index) = waiting.iter().position(|file| self.reload_one(file)) {
            loaded.push(waiting.remove(index));
        }
        loaded
    }

    fn reload_one(&mut self, file: &PathBuf) -> bool {
        self.broken.remove(file);
        let outcome = self.attempt(&self.loaded.request.clone(), Some(file));
        outcome.map_err(|error| self.broken.insert(file.clone(), error)).is_ok()
    }

    fn attempt(&mut self, request: &Request, changed: Option<&PathBuf>) -> Result<(), String> {
        let loaded = self.loaded.updated(request, changed).map_err(|error| format!("{error:#}"))?;
        self.program =
            self.gpu.checked(|| self.program.with_scene(loaded.shown.clone())).map_err(|error| error.to_string())?;
        self.loaded = loaded;
        Ok(())
    }

    fn follow_files(&mut self) {
        let mut files = self.loaded.asked.files().to_vec();
        self.broken.retain(|file, _| files.contains(file));
        // A preset that is broken now may name a file that is, and fixing that one fixes both.
        if !self.broken.is_empty() {
            files.extend(Preset::open(&self.loaded.request.base).iter().flat_map(Preset::files));
        }
        if let Some(Err(cause)) = self.watch.as_mut().map(|watch| watch.follow(files)) {
            crate::say(format_args!("some files will not reload: {cause}"));
        }
    }
}
