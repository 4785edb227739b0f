//! Sound devices on Windows and macOS, where listening to an output hears what it plays.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::device::{Device, PATIENCE, RATE};

/// Pieces of about 10 ms that may wait between the system's thread and ours.
const WAITING: usize = 4;

pub fn devices() -> Result<Vec<Device>> {
    let (host, id) = (cpal::default_host(), |device: cpal::Device| Some(device.id().ok()?.to_string()));
    let described = |device: cpal::Device| {
        let about = if device.supports_input() { "An input" } else { "What this output is playing" };
        Some(Device { name: device.description().ok()?.name().into(), about: about.into(), id: id(device)? })
    };
    let [system, mic] = [host.default_output_device(), host.default_input_device()].map(|device| device.and_then(id));
    Ok(Device::listed(system, mic, host.devices()?.filter_map(described)))
}

/// Mono samples from a device.
pub struct Input {
    _stream: cpal::Stream,
    pieces: Receiver<Vec<f32>>,
    pub rate: u32,
}

impl Input {
    pub fn open(device: &Device) -> Result<Self> {
        let device = cpal::default_host().device_by_id(&device.id.parse()?).context("the device is gone")?;
        let config =
            if device.supports_input() { device.default_input_config() } else { device.default_output_config() };
        let (config, (sender, pieces)) = (config?.config(), sync_channel(16 * WAITING));
        let (rate, channels) = (config.sample_rate, usize::from(config.channels));
        let mean = move |frame: &[f32]| frame.iter().sum::<f32>() / channels as f32;
        let take = move |samples: &[f32], _: &_| drop(sender.try_send(samples.chunks(channels).map(mean).collect()));
        let stream = device.build_input_stream(config, take, drop, Some(PATIENCE))?;
        stream.play()?;
        Ok(Self { _stream: stream, pieces, rate })
    }

    /// Waits for the next few. An output that plays nothing gives none, and is simply opened again.
    pub fn read(&mut self) -> Result<Vec<f32>> {
        Ok(self.pieces.recv_timeout(5 * PATIENCE)?)
    }
}

/// Stereo samples to the default speaker.
pub struct Output {
    _stream: cpal::Stream,
    samples: SyncSender<[f32; 2]>,
}

impl Output {
    pub fn open() -> Result<Self> {
        let device = cpal::default_host().default_output_device().context("there is no speaker")?;
        let config = cpal::StreamConfig { channels: 2, sample_rate: RATE, buffer_size: cpal::BufferSize::Default };
        let (samples, waiting) = sync_channel::<[f32; 2]>(WAITING * RATE as usize / 100);
        let fill =
            move |room: &mut [f32], _: &_| room.as_chunks_mut().0.fill_with(|| waiting.try_recv().unwrap_or_default());
        let stream = device.build_output_stream(config, fill, drop, Some(PATIENCE))?;
        stream.play()?;
        Ok(Self { _stream: stream, samples })
    }

    /// Waits until there is room for them.
    pub fn write(&mut self, samples: &[f32]) -> Result<()> {
        let started = Instant::now();
        for &pair in samples.as_chunks().0 {
            while self.samples.try_send(pair).is_err() {
                ensure!(started.elapsed() < PATIENCE, "the speaker is gone");
                std::thread::sleep(Duration::from_millis(2));
            }
        }
        Ok(())
    }
}
