//! Listens to a device on a thread of its own, and waits for it whenever it is gone.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use lieska::{Analyser, Sound};

use super::device::{Device, PATIENCE};
use super::system::{Input, devices};

/// What was heard longer ago than this has given way to silence.
const STALE: Duration = Duration::from_millis(300);
const RETRY: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub struct Listener(Arc<Mutex<(Sound, Instant)>>);

impl Listener {
    /// Fails if there is no such device now. `tell` hears when it goes, and when it returns.
    pub fn start(wanted: &str, tell: impl Fn(String) + Send + 'static) -> Result<Self> {
        let unknown = || format!("--audio {wanted} names no file, and no one device in `lieska list`");
        let name = Device::find(devices().with_context(unknown)?, wanted).with_context(unknown)?.name;
        let listener = Self(Arc::new(Mutex::new((Sound::default(), Instant::now()))));
        let shared = listener.clone();
        std::thread::spawn(move || {
            let mut is_gone = false;
            loop {
                let opened = current(&name).and_then(|device| Ok((Input::open(&device)?, device)));
                match (std::mem::replace(&mut is_gone, opened.is_err()), &opened) {
                    (false, Err(cause)) => tell(format!("waiting for the sound of {name}: {cause:#}")),
                    (true, Ok(_)) => tell(format!("the sound of {name} is back")),
                    _ => {}
                }
                opened.and_then(|(input, device)| shared.listen(input, &device)).ok();
                std::thread::sleep(RETRY);
            }
        });
        Ok(listener)
    }

    pub fn sound(&self) -> Sound {
        let (sound, heard) = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if heard.elapsed() < STALE { sound } else { Sound::default() }
    }

    /// Until the device fails, or its name comes to mean another.
    fn listen(&self, mut input: Input, device: &Device) -> Result<()> {
        let mut analyser = Analyser::new(input.rate);
        while current(&device.name)?.id == device.id {
            let checked = Instant::now();
            while checked.elapsed() < 2 * PATIENCE {
                analyser.hear(&input.read()?);
                *self.0.lock().unwrap_or_else(PoisonError::into_inner) = (analyser.sound(), Instant::now());
            }
        }
        Ok(())
    }
}

fn current(name: &str) -> Result<Device> {
    devices()?.into_iter().find(|device| device.name == name).context("the device is gone")
}
