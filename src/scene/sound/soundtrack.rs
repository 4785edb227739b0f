//! [`Soundtrack`]: a whole recording, heard beforehand.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::analyser::{Analyser, MOMENTS};
use super::moment::Sound;
use crate::{Error, Result};

const MAX_HOURS: u64 = 6;
/// The analysis answers about this late, and a recording lets us make up for that.
const LAG: Duration = Duration::from_millis(20);

/// A recording's sound at every moment. Give it to a [`Loader`](crate::Loader), and its scenes follow it.
#[derive(Clone)]
pub struct Soundtrack {
    file: PathBuf,
    analyser: Analyser,
    rate: u32,
    samples: u64,
    moments: Vec<Sound>,
}

impl Soundtrack {
    /// An empty one, for this file's samples at so many a second.
    pub fn new(file: &Path, rate: u32) -> Self {
        Self { file: file.into(), analyser: Analyser::new(rate), rate: rate.max(1), samples: 0, moments: Vec::new() }
    }

    /// Adds mono samples at its end. Fails beyond six hours.
    pub fn extend(&mut self, samples: &[f32]) -> Result<()> {
        self.samples += samples.len() as u64;
        self.analyser.hear_each(samples, |sound| self.moments.push(sound));
        if self.length() > Duration::from_hours(MAX_HOURS) {
            return Err(Error::file(&self.file, format!("it is longer than the limit of {MAX_HOURS} hours")));
        }
        Ok(())
    }

    /// The file that it came from.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// How long it lasts.
    pub fn length(&self) -> Duration {
        Duration::from_secs(self.samples) / self.rate
    }

    /// Beyond its end there is silence.
    pub fn at(&self, time: Duration) -> Sound {
        let moment = ((time + LAG).as_nanos() * u128::from(MOMENTS) / 1_000_000_000) as usize;
        self.moments.get(moment).or(self.moments.last().filter(|_| time <= self.length())).copied().unwrap_or_default()
    }
}
