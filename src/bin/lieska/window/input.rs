//! Turns the windows' events into commands.

use anyhow::Result;
use lieska::Role;
use lieska::controller::{Action, Command};
use winit::event::{KeyEvent, WindowEvent};
use winit::window::WindowId;

use super::app::{App, Pane};
use super::keys;
use crate::output::extension;

impl App {
    /// Fails if the GPU does.
    pub fn handle(&mut self, window: WindowId, event: &WindowEvent) -> Result<()> {
        let Some(index) = self.panes.iter().position(|pane| pane.display.window.id() == window) else { return Ok(()) };
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested if index > 0 => self.session.panel.is_open = false,
            WindowEvent::CloseRequested => self.wants_to_quit = true,
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // A stage may be captured while something covers it.
            WindowEvent::Occluded(is_occluded) if self.panes[index].gui.is_some() => {
                self.panes[index].display.is_occluded = *is_occluded
            }
            WindowEvent::DroppedFile(path) if extension(path) == "wgsl" => {
                // If the file cannot be read, loading it will say why.
                let role = Role::of_file(path).unwrap_or(Role::Flow);
                self.run(Command::Set(role.key().into(), path.display().to_string().into()));
            }
            WindowEvent::DroppedFile(path) => self.run(Command::Open(path.clone())),
            WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. } if self.press(index, key) => {
                return Ok(());
            }
            _ => {}
        }
        let (picture, panel) = (self.panes[index].picture(), &self.session.panel);
        let Pane { display, gui, brush } = &mut self.panes[index];
        gui.iter_mut().for_each(|gui| gui.handle(&display.window, event));
        let radius = brush.radius;
        let gestures =
            brush.handle(event, picture, |pixel| !gui.as_ref().is_some_and(|gui| gui.takes_pointer(panel, pixel)));
        match gui {
            Some(gui) if brush.radius != radius => gui.messages.show_brush(brush.mouse, brush.radius),
            Some(gui) if matches!(event, WindowEvent::CursorMoved { .. }) && !brush.is_held() => {
                gui.messages.show_button()
            }
            _ => {}
        }
        gestures.into_iter().for_each(|gesture| self.run(Command::Gesture(gesture)));
        self.schedule.wake();
        Ok(())
    }

    /// Returns whether the key was the window's own. A menu or a control with the focus comes first.
    fn press(&mut self, index: usize, key: &KeyEvent) -> bool {
        let context = self.panes[index].gui.as_ref().filter(|_| self.session.panel.is_open).map(|gui| gui.context());
        let is_ours = |command: &Command| match command {
            Command::Shell(Action::Save) => true,
            Command::Undo | Command::Redo => !context.is_some_and(egui::Context::text_edit_focused),
            _ => {
                !context.is_some_and(|context| context.egui_wants_keyboard_input() || egui::Popup::is_any_open(context))
            }
        };
        let Some(command) = keys::command(&key.logical_key, key.physical_key, self.modifiers).filter(is_ours) else {
            return false;
        };
        let ends_the_show = match command {
            Command::Shell(Action::Quit) => !keys::is_shortcut(self.modifiers),
            Command::Shell(Action::Back) => index == 0,
            Command::Shell(Action::ResetGpu) => true,
            _ => false,
        };
        let is_stray = ends_the_show && self.session.options.is_stage();
        if key.state.is_pressed() && (!key.repeat || command == Command::Step) && !is_stray {
            self.run(command);
        }
        key.state.is_pressed()
    }
}
