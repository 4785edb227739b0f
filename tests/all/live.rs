//! `lieska stream`, with a test at both of its ends.

use std::io::{Read, Write};
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use crate::support::*;

/// It is quick, and its picture follows a change within a few frames.
pub const PLAIN_FIRE: &str = "classic --size 32x18 --fuel wall --palette black,red";

pub struct Live {
    pub app: Running,
    pub folder: Folder,
    /// The mean of each channel, in each frame so far.
    frames: Arc<Mutex<Vec<[f64; 4]>>>,
}

impl Live {
    pub fn start(folder: Folder, arguments: &str) -> Self {
        let mut command = folder.lieska(&format!("stream {arguments} --stdin"));
        command.env_remove("DISPLAY").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut app = Running(command.stderr(std::fs::File::create(folder.path("log")).unwrap()).spawn().unwrap());
        let (mut output, frames) = (app.0.stdout.take().unwrap(), Arc::new(Mutex::new(Vec::new())));
        let live = Self { app, folder, frames: frames.clone() };
        std::thread::spawn(move || {
            let mut frame = [0; 32 * 18 * 4];
            while output.read_exact(&mut frame).is_ok() {
                let channel = |at: usize| mean(&frame[at..].iter().copied().step_by(4).collect::<Vec<_>>());
                frames.lock().unwrap().push([0, 1, 2, 3].map(channel));
            }
        });
        live.sees("a frame", |_| true);
        live
    }

    pub fn say(&mut self, lines: impl AsRef<[u8]>) {
        self.app.0.stdin.as_mut().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
    }

    pub fn frames(&self) -> Vec<[f64; 4]> {
        self.frames.lock().unwrap().clone()
    }

    /// Waits for a new frame of which this is true.
    #[track_caller]
    pub fn sees(&self, what: &str, is_so: impl Fn([f64; 4]) -> bool) {
        let before = self.frames().len();
        eventually(what, || self.frames()[before..].iter().any(|&frame| is_so(frame)));
    }

    pub fn log(&self) -> String {
        text(&self.folder.read("log"))
    }

    #[track_caller]
    pub fn hears(&self, part: &str) {
        eventually(&format!("the terminal says {part}"), || self.log().contains(part));
    }

    pub fn quit(mut self) -> String {
        self.say("quit");
        eventually("it ends", || self.app.0.try_wait().unwrap().is_some());
        assert!(self.app.0.wait().unwrap().success(), "{}", self.log());
        self.log()
    }
}

#[test]
fn lines_drive_a_stream_with_alpha_through_a_blend_and_a_lost_gpu() {
    let mut live = Live::start(Folder::new(), &format!("{PLAIN_FIRE} --premultiplied --fps 30"));
    live.sees("red", |[red, ..]| red > 170.0);
    let before = live.frames().len();
    live.say("\u{feff}# a comment\r\n\r\n  SET\tPalette   black,blue \r");
    live.sees("blue", |[red, _, blue, _]| red == 0.0 && blue > 170.0);
    assert!(live.frames()[before..].iter().all(|[red, _, blue, _]| red + blue > 170.0));
    assert!(live.frames()[before..].iter().any(|&[red, _, blue, _]| red > 20.0 && blue > 20.0));

    live.say("reset-gpu");
    live.hears("rebuilt");
    live.sees("blue again", |[_, _, blue, _]| blue > 170.0);
    live.say("fader lit 0");
    live.sees("nothing", |[.., alpha]| alpha == 0.0);
    live.quit();
}

#[test]
fn a_bad_line_is_told_once_and_costs_no_good_one() {
    let mut live = Live::start(Folder::new(), &format!("{PLAIN_FIRE} --blend 0"));
    let bad = "set flow nowhere\nreplya\nset speed fast\npreset no.toml\nscreenshot\nset \x1b[2J 1\nfader text 1\n";
    live.say(format!("{bad}set palette black,lime\n{}", bad.repeat(20)));
    live.say(["x".repeat(200_000).as_bytes(), b"\n\xff\xfe\nq\0u\0"].concat());
    live.sees("green", |[_, green, ..]| green > 170.0);
    let log = live.quit();
    for part in
        ["`nowhere`", "`replay`", "`fast`", "no.toml", "needs a window", "a fader moves", "65536 bytes", "UTF-16"]
    {
        assert_eq!(log.matches(part).count(), 1, "{part} in {log}");
    }
    assert!(!log.contains('\x1b'));
}

#[test]
fn a_flood_ends_at_its_last_values_and_the_end_of_input_ends_nothing() {
    let mut live = Live::start(Folder::new(), &format!("{PLAIN_FIRE} --blend 0"));
    let flood = (0..30_000)
        .map(|n| format!("set palette black,#{:02x}0000\nset seed {n}\nfader lit 0.{}\nreplay\n", n % 256, n % 7));
    live.say(flood.collect::<String>() + "set palette black,blue\nset lit 1");
    live.app.0.stdin = None;
    live.sees("the last", |[_, _, blue, _]| blue > 170.0);
    live.sees("more", |[_, _, blue, _]| blue > 170.0);
    assert!(!live.log().contains("lieska:"), "{}", live.log());
}

#[test]
fn a_reader_that_stalls_misses_frames_and_one_that_leaves_ends_the_stream() {
    let folder = Folder::new();
    let mut command = folder.lieska("stream classic --size 256x256 --fuel wall --palette black,red --blend 0 --stdin");
    let log = std::fs::File::create(folder.path("log")).unwrap();
    let mut app = Running(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log).spawn().unwrap());
    let (mut output, mut frame) = (app.0.stdout.take().unwrap(), vec![0; 256 * 256 * 4]);
    output.read_exact(&mut frame).unwrap();
    let input = app.0.stdin.as_mut().unwrap();
    for round in 0..40 {
        writeln!(input, "mark{round}").unwrap();
        eventually("a frame passes", || text(&folder.read("log")).contains(&format!("`mark{round}`")));
        input.write_all(if round == 10 { b"set palette black,blue\n" } else { b"" }).unwrap();
    }
    let mut pictures = std::iter::repeat_with(|| output.read_exact(&mut frame).map(|()| frame.clone()).unwrap());
    let mut stale: Vec<_> = pictures.by_ref().take_while(|frame| frame[4 * 128 * 257 + 2] == 0).collect();
    stale.dedup();
    assert!(stale.len() <= 3, "{}", stale.len());
    drop(output);
    eventually("it ends", || app.0.try_wait().unwrap().is_some_and(|status| status.success()));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_level_with_flows_that_follow_the_time() {
    for scene in ["torch", "--flow wave --fuel sparklers --tint rainbow"] {
        let live = Live::start(Folder::new(), &format!("{scene} --size 32x18 --set layers=1"));
        let [early, late] = [30, 200].map(|frames| {
            eventually("frames pass", || live.frames().len() > frames);
            let status = std::fs::read_to_string(format!("/proc/{}/status", live.app.0.id())).unwrap();
            status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<u32>().unwrap()
        });
        assert!(late < early + 25_000, "{scene}: {early} and {late} KiB");
    }
}
