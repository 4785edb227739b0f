//! Loads and compiles scenes on a thread of their own, so that the fire burns on meanwhile.
//! A file that fails to load stays as it last was, and its error stands until it is fixed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use lieska::controller::Request;
use lieska::{Gpu, Loader, Preset, Program, Scene, Target};

use super::watch::Watch;
use crate::report::say;

/// An editor's save is several writes and renames. This is long enough for all of them.
const SAVE_TIME: Duration = Duration::from_millis(25);

/// A request that loaded.
#[derive(Clone)]
pub struct Loaded {
    pub request: Request,
    /// With the last good version of each file.
    pub loader: Loader,
    pub asked: Scene,
    pub program: Program,
}

/// What the rig hears after each piece of work.
pub struct Outcome {
    /// `None` if nothing new loaded.
    pub loaded: Option<Loaded>,
    /// The error of each file that is broken now.
    pub errors: Vec<String>,
    /// A request that was turned down, and why.
    pub refusal: Option<(Request, String)>,
    pub reloaded: Vec<PathBuf>,
}

enum Job {
    Show(Box<Request>),
    CheckFiles,
    Stop,
}

/// The rig's end of the thread, which stops when this is dropped.
pub struct Reloader {
    jobs: Sender<Job>,
    thread: Option<JoinHandle<()>>,
}

impl Reloader {
    pub fn start(gpu: Gpu, loaded: Loaded, first_read: SystemTime, report: impl Fn(Outcome) + Send + 'static) -> Self {
        let (jobs, inbox) = channel();
        let wake = jobs.clone();
        let watch = Watch::new(first_read, move || drop(wake.send(Job::CheckFiles)));
        let watch = watch.inspect_err(|cause| say(format_args!("files will not reload: {cause}"))).ok();
        let mut worker = Worker { gpu, loaded, watch, broken: BTreeMap::new() };
        // The first check starts the watching, and finds what was saved since loading.
        jobs.send(Job::CheckFiles).ok();
        let thread = Some(std::thread::spawn(move || worker.serve(&inbox, report)));
        Self { jobs, thread }
    }

    pub fn show(&self, request: Box<Request>) {
        self.jobs.send(Job::Show(request)).ok();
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
    watch: Option<Watch>,
    broken: BTreeMap<PathBuf, String>,
}

impl Worker {
    fn serve(&mut self, inbox: &Receiver<Job>, report: impl Fn(Outcome)) {
        while let Ok(first) = inbox.recv() {
            if matches!(first, Job::CheckFiles) {
                std::thread::sleep(SAVE_TIME);
            }
            // Of many requests, only the newest matters.
            let mut request = None;
            for job in std::iter::once(first).chain(inbox.try_iter()) {
                match job {
                    Job::Show(newer) => request = Some(*newer),
                    Job::CheckFiles => {}
                    Job::Stop => return,
                }
            }
            // A folder may have been replaced, and what is saved in it from here on must wake us.
            self.follow_files();
            let changed = self.watch.as_mut().map(Watch::changed).unwrap_or_default();
            let refusal =
                request.as_ref().and_then(|request| Some((request.clone(), self.attempt(request, None).err()?)));
            let reloaded = self.reload(&changed);
            self.follow_files();
            if request.is_some() || !changed.is_empty() {
                let is_new = (request.is_some() && refusal.is_none()) || !reloaded.is_empty();
                let (loaded, errors) = (is_new.then(|| self.loaded.clone()), self.broken.values().cloned().collect());
                report(Outcome { loaded, errors, refusal, reloaded });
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

    /// Loads `request`, reading `changed` again.
    fn attempt(&mut self, request: &Request, changed: Option<&PathBuf>) -> Result<(), String> {
        let (mut loader, earlier) = (self.loaded.loader.clone(), &self.loaded.program);
        changed.inspect(|file| loader.forget(file));
        let asked = request.draft.reload(&mut loader).map_err(|error| error.to_string())?;
        let shown = request.shown(&asked, Some(earlier.scene()));
        let target = Target { transparent: request.is_transparent, ..earlier.target() };
        let program =
            self.gpu.checked(|| earlier.with_scene_and_target(shown, target)).map_err(|error| error.to_string())?;
        self.loaded = Loaded { request: request.clone(), loader, asked, program };
        Ok(())
    }

    fn follow_files(&mut self) {
        let mut files = self.loaded.asked.files().to_vec();
        self.broken.retain(|file, _| files.contains(file));
        // A preset that is broken now may name a file that is, and fixing that one fixes both.
        if !self.broken.is_empty() {
            files.extend(Preset::open(&self.loaded.request.draft.base).iter().flat_map(Preset::files));
        }
        if let Some(Err(cause)) = self.watch.as_mut().map(|watch| watch.follow(files)) {
            say(format_args!("some files will not reload: {cause}"));
        }
    }
}
