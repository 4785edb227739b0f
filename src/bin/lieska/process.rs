//! ffmpeg and ffprobe as child processes that never outlive the program.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::Arc;

use shared_child::SharedChild;

use crate::unfinished;

/// It is ended when this is dropped.
pub struct Process {
    child: Arc<SharedChild>,
    complaints: File,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let complaints = tempfile::tempfile()?;
        let mut unfinished = unfinished::list();
        let child = Arc::new(SharedChild::spawn(command.stderr(complaints.try_clone()?))?);
        unfinished.processes.push(child.clone());
        Ok(Self { child, complaints })
    }

    pub fn input(&self) -> Option<ChildStdin> {
        self.child.take_stdin()
    }

    pub fn output(&self) -> io::Result<ChildStdout> {
        self.child.take_stdout().ok_or(io::ErrorKind::BrokenPipe.into())
    }

    /// Waits for it to end, and returns what it wrote to standard error.
    pub fn outcome(&mut self) -> io::Result<(ExitStatus, String)> {
        let (status, mut complaints) = (self.child.wait()?, Vec::new());
        self.complaints.rewind()?;
        self.complaints.read_to_end(&mut complaints)?;
        Ok((status, String::from_utf8_lossy(&complaints).trim().into()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
        unfinished::list().processes.retain(|other| !Arc::ptr_eq(other, &self.child));
    }
}

/// The prefix keeps any file's name from being read as an option or a protocol.
pub fn file_argument(path: &Path) -> OsString {
    ["file:".as_ref(), path.as_os_str()].into_iter().collect()
}
