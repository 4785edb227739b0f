//! ffmpeg and ffprobe as child processes that never outlive the program.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Arc;

use shared_child::SharedChild;

use crate::unfinished;

/// A playlist under another name could otherwise make ffmpeg read other files, or the network.
const INPUT: &str = "-v error -protocol_whitelist file -format_whitelist \
                     mov,matroska,avi,flv,mpeg,mpegts,mxf,ogg,asf,mp3,wav,w64,flac,aac,ac3,aiff,caf,au,wv,ape";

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

    /// Starts one whose output is to be read.
    pub fn reading(command: &mut Command) -> io::Result<(Self, BufReader<ChildStdout>)> {
        let process = Self::start(command.stdin(Stdio::null()).stdout(Stdio::piped()))?;
        let output = process.child.take_stdout().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((process, BufReader::new(output)))
    }

    pub fn input(&self) -> Option<ChildStdin> {
        self.child.take_stdin()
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

/// ffmpeg or ffprobe, with these options for reading a user's file.
pub fn reader(program: &str, options: &str, path: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(INPUT.split_whitespace()).args(options.split_whitespace()).arg("-i").arg(file_argument(path));
    command
}

/// A line of ffmpeg's starts with the name and the address of the part that wrote it.
pub fn first_cause(status: ExitStatus, complaints: &str) -> String {
    complaints.lines().next().and_then(|line| line.rsplit("] ").next()).map_or(status.to_string(), String::from)
}

/// The prefix keeps any file's name from being read as an option or a protocol.
pub fn file_argument(path: &Path) -> OsString {
    ["file:".as_ref(), path.as_os_str()].into_iter().collect()
}
