//! What outlives a GPU device: the window, and what it was showing.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use lieska::controller::Controller;
use lieska::{Catalogue, Draft, Loader, Size, wgpu};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::panel::{Panel, Purpose};
use super::reload::Outcome;
use super::shelf::Shelf;
use crate::cli::{EngineOptions, SceneOptions};

/// A window takes the size of a photograph or a clip only up to this.
const LARGEST_UNASKED: Size = Size::new(1280, 720);

/// What other threads tell the window.
pub enum Message {
    Reloaded(Box<Outcome>),
    Finished(Result<String>),
    Picked(Purpose, Option<PathBuf>),
}

/// The first scene, which is loaded before there is a window.
pub struct Opening {
    controller: Controller,
    loader: Loader,
    first_read: SystemTime,
    engine: EngineOptions,
    size: winit::dpi::Size,
}

pub struct Session {
    pub window: Arc<Window>,
    pub instance: wgpu::Instance,
    pub engine: EngineOptions,
    pub proxy: EventLoopProxy<Message>,
    pub controller: Controller,
    /// With the last good version of each file.
    pub loader: Loader,
    pub panel: Panel,
    pub shelf: Shelf,
    /// The draft that was last kept as unsaved work.
    pub kept: Option<Draft>,
    pub first_read: SystemTime,
    /// Where the fire's clock starts.
    pub time: Duration,
    opened: Instant,
}

impl Opening {
    pub fn load(options: &SceneOptions) -> Result<Self> {
        let first_read = SystemTime::now();
        let (draft, mut loader, scene) = options.load(None)?;
        let size = scene.settings().size;
        scene.check_fuel(size)?;
        // A size that someone chose is in pixels, and the default grows with the screen's scale.
        let size = match draft.preset(&mut loader)?.states("size") {
            true => PhysicalSize::new(size.width, size.height).into(),
            false => {
                let shrink = (LARGEST_UNASKED.width as f32 / size.width as f32)
                    .min(LARGEST_UNASKED.height as f32 / size.height as f32);
                LogicalSize::new(size.width as f32 * shrink.min(1.0), size.height as f32 * shrink.min(1.0)).into()
            }
        };
        let (controller, engine) = (Controller::new(draft, scene), options.engine.clone());
        Ok(Self { controller, loader, first_read, engine, size })
    }
}

impl Session {
    pub fn open(event_loop: &ActiveEventLoop, opening: Opening, proxy: EventLoopProxy<Message>) -> Result<Self> {
        let Opening { mut controller, loader, first_read, engine, size } = opening;
        let attributes = Window::default_attributes().with_title("Lieska").with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let handle = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(handle));
        let (time, opened) = (Duration::ZERO, Instant::now());
        let shelf = Shelf::new();
        shelf.presets().iter().for_each(|file| controller.offer(Catalogue::Presets, &file.display().to_string()));
        Ok(Self {
            panel: Panel::new(shelf.left_over()),
            shelf,
            kept: None,
            window,
            instance,
            engine,
            proxy,
            controller,
            loader,
            first_read,
            time,
            opened,
        })
    }

    /// Writes any new unsaved work to the shelf.
    pub fn keep_work(&mut self) -> Result<()> {
        let draft = &self.controller.shown().draft;
        if self.controller.is_unsaved() && self.kept.as_ref() != Some(draft) && draft == self.controller.draft() {
            self.kept = Some(draft.clone());
            self.shelf.keep_unsaved(self.controller.scene()).context("unsaved work cannot be kept")?;
        }
        Ok(())
    }

    /// The controller's time.
    pub fn now(&self) -> Duration {
        self.opened.elapsed()
    }
}
