//! Plays a file aloud, over and over, on a thread of its own. Without a speaker it keeps time in silence.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::device::{PATIENCE, RATE};
use super::file::Decoder;
use super::system::Output;

/// How much longer sound takes to reach the ear than a frame the eye.
const DELAY: Duration = Duration::from_millis(40);

#[derive(Default)]
pub struct Player {
    /// In samples of one channel.
    position: AtomicU32,
    pub is_paused: AtomicBool,
}

struct Speaker<Tell> {
    output: Option<Output>,
    /// When it was last looked for, unless it was found.
    missed: Option<Instant>,
    /// When the silence that stands in for it has had its time.
    due: Instant,
    tell: Tell,
}

impl Player {
    pub fn start(file: &Path, tell: impl Fn(String) + Send + 'static) -> Arc<Self> {
        let player = Arc::new(Self::default());
        let (shared, file) = (player.clone(), file.to_owned());
        std::thread::spawn(move || {
            let mut speaker = Speaker { output: None, missed: None, due: Instant::now(), tell };
            let failure = std::iter::repeat_with(|| shared.play(&file, &mut speaker)).find_map(Result::err);
            shared.position.store(u32::MAX, Relaxed);
            failure.inspect(|cause| (speaker.tell)(format!("{cause:#}")));
        });
        player
    }

    /// The place in the file that is being heard.
    pub fn time(&self) -> Duration {
        (Duration::from_secs(self.position.load(Relaxed).into()) / RATE).saturating_sub(DELAY)
    }

    fn play(&self, file: &Path, speaker: &mut Speaker<impl Fn(String)>) -> Result<()> {
        let (mut decoder, mut position) = (Decoder::start(file, 2)?, 0u32);
        while let Some(samples) = decoder.read()? {
            while self.is_paused.load(Relaxed) {
                speaker.play(&vec![0.0; samples.len()]);
            }
            speaker.play(&samples);
            position = position.saturating_add(samples.len() as u32 / 2);
            self.position.store(position, Relaxed);
        }
        ensure!(position > 0, "{}: it has no sound in it", file.display());
        Ok(())
    }
}

impl<Tell: Fn(String)> Speaker<Tell> {
    /// Takes as long as the samples last.
    fn play(&mut self, stereo: &[f32]) {
        if self.output.is_none() && self.missed.is_none_or(|missed| missed.elapsed() > PATIENCE) {
            let opened = Output::open();
            if let (Err(cause), None) = (&opened, self.missed) {
                (self.tell)(format!("the sound cannot be played aloud: {cause:#}"));
            }
            (self.missed, self.output) = (opened.is_err().then(Instant::now), opened.ok());
        }
        self.output.take_if(|output| output.write(stereo).is_err());
        if self.output.is_some() || self.due.elapsed() > PATIENCE {
            self.due = Instant::now();
        } else {
            self.due += Duration::from_secs(stereo.len() as u64 / 2) / RATE;
            std::thread::sleep(self.due.saturating_duration_since(Instant::now()));
        }
    }
}
