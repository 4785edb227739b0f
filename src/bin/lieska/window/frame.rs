//! The window's events, and its frames.

use std::time::{Duration, Instant};

use anyhow::Result;
use lieska::Role;
use lieska::controller::{Action, Command};
use winit::event::{KeyEvent, WindowEvent};

use super::app::App;
use super::keys;
use super::panel::View;
use crate::output::extension;

const HINT: &str = "Tab: settings     Arrows: flows and presets     Drag: paint fire";
const LEFT_OVER_HINT: &str = "There is unsaved work from last time. Tab opens the panel, which can restore it.";

impl App {
    /// Fails if the GPU does.
    pub fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Occluded(is_occluded) => self.schedule.is_occluded = *is_occluded,
            WindowEvent::DroppedFile(path) if extension(path) == "wgsl" => {
                // If the file cannot be read, loading it will say why.
                let role = Role::of_file(path).unwrap_or(Role::Flow);
                self.run(Command::Set(role.key().into(), path.display().to_string().into()));
            }
            WindowEvent::DroppedFile(path) => self.run(Command::Open(path.clone())),
            WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. } if self.press(key) => return Ok(()),
            WindowEvent::CursorMoved { .. } if !self.brush.is_held() => self.overlay.messages.show_button(),
            _ => {}
        }
        self.overlay.handle(&self.session.window, event);
        let radius = self.brush.radius;
        let is_free = |pixel: [f32; 2]| !self.overlay.takes_pointer(&self.session.panel, pixel);
        for gesture in self.brush.handle(event, self.overlay.picture, is_free) {
            self.run_unseen(Command::Gesture(gesture));
        }
        if self.brush.radius != radius {
            self.overlay.messages.show_brush(self.brush.mouse, self.brush.radius);
        }
        self.schedule.wake();
        Ok(())
    }

    /// Returns whether the key was the window's own. A menu or a control with the focus comes first.
    fn press(&mut self, key: &KeyEvent) -> bool {
        let (context, is_open) = (self.overlay.context(), self.session.panel.is_open);
        let is_wanted = is_open && (context.egui_wants_keyboard_input() || egui::Popup::is_any_open(context));
        let is_ours = |command: &Command| match command {
            Command::Shell(Action::Save) => true,
            Command::Undo | Command::Redo => !(is_open && context.text_edit_focused()),
            _ => !is_wanted,
        };
        let Some(command) = keys::command(&key.logical_key, key.physical_key, self.modifiers).filter(is_ours) else {
            return false;
        };
        if key.state.is_pressed() && (!key.repeat || command == Command::Step) {
            self.run(command);
        }
        key.state.is_pressed()
    }

    fn frame(&mut self) -> Result<()> {
        let (started, size, window) = (Instant::now(), self.display.size(), self.session.window.clone());
        let gpu = self.display.gpu.clone();
        gpu.wait(None)?;
        let is_hidden = self.schedule.is_occluded || size.count() == 0 || window.is_minimized() == Some(true);
        let Some(frame) = (!is_hidden).then(|| self.display.acquire(size)).flatten() else {
            self.session.controller.rest();
            self.schedule.skipped(is_hidden);
            return Ok(());
        };
        let (now, mut encoder) = (self.session.now(), gpu.device.create_command_encoder(&Default::default()));
        let export = self.export.as_ref().map(|export| &export.progress);
        let view = View {
            controller: &self.session.controller,
            burning: self.fire.program().scene(),
            time: self.fire.time(),
            export,
        };
        let (wishes, overlay_wait) =
            self.overlay.prepare(&window, &gpu, &mut encoder, size, (&mut self.session.panel, &view));
        self.follow_the_overlay();

        let elapsed = self.session.controller.start_frame(now.saturating_sub(started.elapsed()));
        let (held, played) =
            if self.session.controller.is_held() { (elapsed, Duration::ZERO) } else { (Duration::ZERO, elapsed) };
        self.fire.warm_up(&mut encoder, held);
        self.fire.prepare(&mut encoder, played);
        self.overlay.draw(&gpu.device, &mut encoder, &frame.texture.create_view(&Default::default()), &self.fire);
        // Waiting here costs a fast GPU nothing, and tells its work apart from waiting for the screen.
        gpu.wait(Some(gpu.queue.submit([encoder.finish()])))?;
        let done = self.session.now();
        window.pre_present_notify();
        gpu.queue.present(frame);

        // A frame that waited behind an export says nothing about the GPU.
        let effects = self.session.controller.end_frame(done, self.export.is_none().then_some(done - now));
        self.carry_out(effects);
        // The hint needs fonts and a pipeline, which the first picture should not wait for.
        if !self.schedule.has_drawn && self.session.time.is_zero() {
            let hint = if self.session.panel.left_over.is_some() { LEFT_OVER_HINT } else { HINT };
            self.overlay.messages.tell_quietly(hint.into());
            self.overlay.messages.show_button();
        }
        let wait = if self.session.controller.is_idle() { overlay_wait } else { Some(Duration::ZERO) };
        self.schedule.drew(&window, started, wait);
        self.keep_up();
        self.wishes.extend(wishes);
        Ok(())
    }

    /// Gives the fire the picture's size, its background, the brush and the clip's frame.
    fn follow_the_overlay(&mut self) {
        let (size, is_transparent) = (self.overlay.picture_size(), self.session.panel.is_transparent());
        // Cells that show have to be the export's own.
        let settings = self.session.controller.scene().settings();
        let size = if self.session.panel.is_open && settings.is_plain() { settings.size } else { size };
        let resize = (size != self.fire.size()).then_some(Command::Resize(size));
        let retarget = (is_transparent != self.session.controller.is_transparent())
            .then_some(Command::Transparent(is_transparent));
        let strokes = self.brush.hold().into_iter().map(Command::Gesture);
        resize.into_iter().chain(retarget).chain(strokes).for_each(|command| self.run_unseen(command));
        let fed = self.projector.feed(&mut self.fire);
        self.report(fed.map_err(Into::into));
    }

    /// Twice a second, updates the title and keeps any unsaved work.
    fn keep_up(&mut self) {
        let controller = &self.session.controller;
        if !(controller.is_paused() || self.schedule.is_title_due()) {
            return;
        }
        let rate = if controller.is_paused() {
            "paused".into()
        } else {
            format!("{:.0} fps", controller.pace().frames_per_second())
        };
        let (settings, preset) = (self.fire.settings(), &controller.shown().draft.base);
        let (flow, cells, mark) =
            (&settings.flow, settings.cells(self.fire.size()), if controller.is_unsaved() { "*" } else { "" });
        self.session.window.set_title(&format!("{mark}Lieska - {preset} - {flow} - {cells} - {rate}"));
        let kept = self.session.keep_work();
        self.report(kept);
    }
}
