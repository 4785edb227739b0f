//! What the window keeps when its GPU device is lost.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use lieska::{Draft, wgpu};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::panel::{Panel, Purpose};
use super::placing;
use crate::cli::WindowOptions;
use crate::live::Show;

/// What other threads tell the window.
pub enum Message {
    /// A scene has loaded, or a command has come.
    Wake,
    Finished(Result<String>),
    Picked(Purpose, Option<PathBuf>),
}

pub struct Session {
    pub window: Arc<Window>,
    /// The panel's own window, while it is open beside a stage.
    pub desk: Option<Arc<Window>>,
    pub options: WindowOptions,
    pub instance: wgpu::Instance,
    pub proxy: EventLoopProxy<Message>,
    pub panel: Panel,
    /// Whether a key or the mouse has done anything since work was last kept. Commands from outside write no file.
    pub was_touched: bool,
    kept: Option<Draft>,
}

impl Session {
    pub fn open(
        event_loop: &ActiveEventLoop,
        show: &mut Show,
        options: WindowOptions,
        proxy: EventLoopProxy<Message>,
    ) -> Result<Self> {
        let is_size_chosen = show.controller.draft().preset(&mut show.loader)?.states("size");
        let size = show.controller.scene().settings().size;
        let window = Arc::new(placing::open(event_loop, options, size, is_size_chosen)?);
        let handle = Box::new(event_loop.owned_display_handle());
        let mut descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(handle);
        if options.overlay {
            // The usual kind is always opaque.
            descriptor.backend_options.dx12.presentation_system = wgpu::Dx12SwapchainKind::DxgiFromVisual;
        }
        let (instance, mut panel) = (wgpu::Instance::new(descriptor), Panel::new(show.shelf.left_over()));
        panel.is_open = options.panel;
        Ok(Self { window, desk: None, options, instance, proxy, panel, was_touched: false, kept: None })
    }

    /// Writes any new unsaved work to the shelf.
    pub fn keep_work(&mut self, Show { controller, shelf, .. }: &mut Show) -> Result<()> {
        let draft = &controller.shown().draft;
        let is_due = draft == controller.draft() && std::mem::take(&mut self.was_touched);
        if is_due && controller.is_unsaved() && self.kept.as_ref() != Some(draft) {
            self.kept = Some(draft.clone());
            shelf.keep_unsaved(controller.scene()).context("unsaved work cannot be kept")?;
        }
        Ok(())
    }
}
