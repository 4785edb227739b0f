//! What outlives a GPU device: the window, and what it was showing.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use lieska::{Catalogue, wgpu};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::Message;
use super::reload::Loaded;

#[derive(Clone)]
pub struct Session {
    pub window: Arc<Window>,
    pub instance: wgpu::Instance,
    pub adapter: Option<String>,
    pub proxy: EventLoopProxy<Message>,
    /// The last request that loaded.
    pub loaded: Loaded,
    /// Where the fire's clock starts.
    pub time: Duration,
    pub is_paused: bool,
    pub own_choices: Vec<(Catalogue, String)>,
}

impl Session {
    pub fn open(
        event_loop: &ActiveEventLoop,
        loaded: Loaded,
        adapter: Option<String>,
        proxy: EventLoopProxy<Message>,
    ) -> Result<Self> {
        let size = loaded.asked.settings().size;
        // A size that someone chose is in pixels, and the default grows with the screen's scale.
        let size: winit::dpi::Size = match loaded.states("size") {
            true => PhysicalSize::new(size.width, size.height).into(),
            false => LogicalSize::new(size.width, size.height).into(),
        };
        let attributes = Window::default_attributes().with_title("Lieska").with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let handle = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(handle));
        let (time, own_choices) = (Duration::ZERO, Vec::new());
        let mut session =
            Self { window, instance, adapter, proxy, loaded: loaded.clone(), time, is_paused: false, own_choices };
        session.show(loaded);
        Ok(session)
    }

    /// Takes a newly loaded scene, and adds the user's own files in it to the choices.
    pub fn show(&mut self, loaded: Loaded) {
        let (base, settings) = (&loaded.request.base, loaded.asked.settings());
        for (set, name) in
            [(Catalogue::Presets, base), (Catalogue::Flows, &settings.flow), (Catalogue::Palettes, &settings.palette)]
        {
            if !self.choices(set).iter().any(|known| known.eq_ignore_ascii_case(name)) {
                self.own_choices.push((set, name.clone()));
            }
        }
        self.loaded = loaded;
    }

    /// The built-ins, and then the user's own.
    pub fn choices(&self, set: Catalogue) -> Vec<String> {
        let own = self.own_choices.iter().filter(|(of, _)| *of == set).map(|(_, name)| name.clone());
        set.names().into_iter().map(String::from).chain(own).collect()
    }
}
