//! Picks an adapter, and turns the device's failures into errors.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use pollster::block_on;
use wgpu::DeviceType;

use crate::fire::{checked, explain};
use crate::{Error, Result};

const NO_ADAPTER: &str = "no GPU adapter was found. Install your graphics card's Vulkan driver, or Mesa's software \
                          one (Debian and Ubuntu: `apt install mesa-vulkan-drivers`), and check WGPU_BACKEND";

/// An adapter with its device and queue. Cheap to clone.
#[derive(Clone)]
#[non_exhaustive]
pub struct Gpu {
    /// The adapter that was picked.
    pub adapter: wgpu::Adapter,
    /// Its device, with the largest textures and buffers that it allows.
    pub device: wgpu::Device,
    /// The device's queue.
    pub queue: wgpu::Queue,
    /// The first failure that nothing caught.
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// The best adapter whose name or back end contains `name`, or else `WGPU_ADAPTER_NAME`.
    pub fn headless(name: Option<&str>) -> Result<Self> {
        block_on(Self::request(&instance(), None, name))
    }

    /// Like [`headless`](Self::headless), among the adapters that can present to `surface`.
    pub fn for_surface(instance: &wgpu::Instance, surface: &wgpu::Surface<'_>, name: Option<&str>) -> Result<Self> {
        block_on(Self::request(instance, Some(surface), name))
    }

    /// Describes every adapter, best first.
    pub fn list() -> Vec<String> {
        block_on(ranked(&instance())).iter().map(describe).collect()
    }

    /// The adapter's name, back end and kind.
    pub fn describe(&self) -> String {
        describe(&self.adapter)
    }

    /// Fails if the device was lost, ran out of memory or refused something.
    pub fn health(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |cause| Err(Error::Gpu(cause.clone())))
    }

    /// Runs `work`, and fails if the device objects to anything that it does on this thread.
    pub fn checked<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = checked(&self.device, work);
        self.health().and(result)
    }

    /// Waits for a submission to finish, or for all of them. In a browser it returns at once.
    pub fn wait(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<()> {
        // wgpu panics if the driver loses the device during the wait.
        let wait = wgpu::PollType::Wait { submission_index, timeout: None };
        if !matches!(catch_unwind(AssertUnwindSafe(|| self.device.poll(wait))), Ok(Ok(_))) {
            self.failure.get_or_init(|| "the GPU was lost: it stopped answering".into());
        }
        self.health()
    }

    /// What [`headless`](Self::headless) and [`for_surface`](Self::for_surface) wait for. A browser
    /// cannot wait, so await this there.
    pub async fn request(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        name: Option<&str>,
    ) -> Result<Self> {
        let wanted = name.map(String::from).or(std::env::var("WGPU_ADAPTER_NAME").ok()).unwrap_or_default();
        let adapters = ranked(instance).await;
        let known = adapters.iter().map(describe).collect::<Vec<_>>().join("; ");
        let mut failure = match adapters.len() {
            0 => Error::Gpu(NO_ADAPTER.into()),
            _ => Error::value("the adapter", &wanted, format!("this machine has {known}")),
        };
        // On a laptop with two GPUs, the better one may be unable to present, or to start.
        for adapter in
            adapters.iter().filter(|adapter| describe(adapter).to_lowercase().contains(&wanted.to_lowercase()))
        {
            match Self::open(adapter, surface).await {
                Ok(gpu) => return Ok(gpu),
                Err(cause) => failure = Error::Gpu(format!("{} cannot be used: {cause}", describe(adapter))),
            }
        }
        Err(failure)
    }

    async fn open(adapter: &wgpu::Adapter, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, String> {
        if surface.is_some_and(|surface| !adapter.is_surface_supported(surface)) {
            return Err("it cannot draw to this display".into());
        }
        if !adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) {
            return Err("it has no compute shaders".into());
        }
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor {
                label: Some("lieska"),
                // Only the benchmark uses timestamps.
                required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
                required_limits: adapter.limits(),
                memory_hints: wgpu::MemoryHints::MemoryUsage,
                ..Default::default()
            })
            .await
            .map_err(|cause| cause.to_string())?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(explain(&error)))));
        device.set_device_lost_callback(move |reason, message| {
            drop(on_loss.set(format!("the GPU was lost ({reason:?}) {message}").trim_end().into()));
        });
        Ok(Self { adapter: adapter.clone(), device, queue, failure })
    }
}

fn instance() -> wgpu::Instance {
    wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
}

async fn ranked(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    let saves_power = wgpu::PowerPreference::from_env() == Some(wgpu::PowerPreference::LowPower);
    let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
    adapters.sort_by_key(|adapter| {
        let info = adapter.get_info();
        let kind = match info.device_type {
            DeviceType::IntegratedGpu if saves_power => 0,
            DeviceType::DiscreteGpu => 1,
            DeviceType::IntegratedGpu => 2,
            DeviceType::VirtualGpu | DeviceType::Other => 3,
            DeviceType::Cpu => 4,
        };
        (kind, info.backend == wgpu::Backend::Gl)
    });
    adapters
}

fn describe(adapter: &wgpu::Adapter) -> String {
    let info = adapter.get_info();
    format!("{} on {:?}, {:?}", info.name, info.backend, info.device_type)
}
