//! What must not outlive the program: half-written files, and the encoders that write them.
//!
//! Ctrl-C cannot wait for the threads that own these, since one may be stuck on the GPU or in a
//! pipe. So they are listed here, and the signal's own thread clears them away.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use shared_child::SharedChild;

use crate::report::say;

pub struct Unfinished {
    pub files: BTreeSet<PathBuf>,
    pub processes: Vec<Arc<SharedChild>>,
}

static UNFINISHED: Mutex<Unfinished> = Mutex::new(Unfinished { files: BTreeSet::new(), processes: Vec::new() });

/// The program is not ended while this is held.
pub fn list() -> MutexGuard<'static, Unfinished> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the program at once, and leaves nothing behind.
pub fn abandon(status: i32, last_words: &str) -> ! {
    let unfinished = list();
    for process in &unfinished.processes {
        process.kill().and_then(|()| process.wait()).ok();
    }
    for file in &unfinished.files {
        std::fs::remove_file(file).ok();
    }
    say(last_words);
    // An ordinary exit would tear the driver down under the threads that are still using it.
    signal_hook::low_level::exit(status)
}
