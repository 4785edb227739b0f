//! One frame, in every window.

use std::time::{Duration, Instant};

use anyhow::Result;
use lieska::controller::Command;
use lieska::{Size, wgpu};

use super::app::{App, Pane};
use super::panel::View;

const HINT: &str = "Tab: settings     Arrows: flows and presets     Drag: paint fire";
const LEFT_OVER_HINT: &str = "There is unsaved work from last time. Tab opens the panel, which can restore it.";

impl App {
    /// Fails if the GPU does.
    pub fn frame(&mut self) -> Result<()> {
        let (started, gpu) = (Instant::now(), self.rig.gpu.clone());
        gpu.wait(None)?;
        let frames: Vec<_> = self.panes.iter_mut().map(|pane| pane.display.acquire()).collect();
        self.rig.catch_up();
        if frames.iter().all(Option::is_none) {
            self.rig.show.controller.rest();
            self.schedule.skipped(self.panes[0].display.is_hidden());
            return Ok(());
        }
        let (working, mut encoder) = (Instant::now(), gpu.device.create_command_encoder(&Default::default()));
        let gui_wait = frames.last().and_then(Option::as_ref).and_then(|frame| self.prepare_gui(&mut encoder, frame));
        self.follow_the_picture();
        self.rig.advance(&mut encoder, self.rig.show.now().saturating_sub(started.elapsed()));
        self.rig.fire.prepare(&mut encoder, Duration::ZERO);
        let shown: Vec<_> = self.panes.iter().zip(frames).filter_map(|(pane, frame)| Some((pane, frame?))).collect();
        for (pane, frame) in &shown {
            let target = frame.texture.create_view(&Default::default());
            match &pane.gui {
                Some(gui) => gui.draw(&gpu.device, &mut encoder, &target, &self.rig.fire),
                None => drop(self.rig.fire.render_to(&mut encoder, &target)),
            }
        }
        // Waiting here costs a fast GPU nothing, and tells its work apart from waiting for the screen.
        gpu.wait(Some(gpu.queue.submit([encoder.finish()])))?;
        let work = working.elapsed();
        self.session.window.pre_present_notify();
        shown.into_iter().for_each(|(_, frame)| gpu.queue.present(frame));

        // A frame that waited behind an export says nothing about the GPU.
        self.rig.end_frame(self.export.is_none().then_some(work));
        // The hint needs fonts and a pipeline, which the first picture should not wait for.
        if let Some(gui) =
            self.panes[0].gui.as_mut().filter(|_| !self.schedule.has_drawn && self.rig.show.time.is_zero())
        {
            self.rig.show.news.hint(if self.session.panel.left_over.is_some() { LEFT_OVER_HINT } else { HINT });
            gui.messages.show_button();
        }
        let wait = if self.rig.show.controller.is_idle() { gui_wait } else { Some(Duration::ZERO) };
        self.schedule.drew(&self.session.window, started, wait);
        self.keep_up();
        Ok(())
    }

    /// Returns how soon it needs another frame.
    fn prepare_gui(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &wgpu::SurfaceTexture) -> Option<Duration> {
        let Some(Pane { display, gui: Some(gui), .. }) = self.panes.last_mut() else { return None };
        let (show, fire) = (&mut self.rig.show, &self.rig.fire);
        gui.messages.follow(show.news.unshown.take(), &show.news.errors);
        let view = View {
            controller: &show.controller,
            burning: fire.program().scene(),
            size: if self.session.options.is_stage() { fire.size() } else { show.controller.scene().settings().size },
            time: fire.time(),
            sound: fire.sound(),
            export: self.export.as_ref().map(|export| &export.progress),
        };
        let size = Size::new(frame.texture.width(), frame.texture.height());
        let (wishes, wait) = gui.prepare(display, encoder, size, (&mut self.session.panel, &view));
        self.wishes.extend(wishes);
        wait
    }

    /// Gives the fire the picture's size, its background and the brush. The panel changes neither of a stage's.
    fn follow_the_picture(&mut self) {
        let (picture, controller, panel) = (self.panes[0].picture(), &self.rig.show.controller, &self.session.panel);
        let (settings, is_previewed) =
            (controller.scene().settings(), panel.is_open && !self.session.options.is_stage());
        // Cells that show have to be the export's own.
        let size = if is_previewed && settings.is_plain() {
            settings.size
        } else {
            Size::new(picture.width() as u32, picture.height() as u32)
        };
        let is_transparent = self.session.options.overlay || (is_previewed && panel.is_transparent());
        let resize = (size != self.rig.fire.size()).then_some(Command::Resize(size));
        let retarget = (is_transparent != controller.is_transparent()).then_some(Command::Transparent(is_transparent));
        let strokes = self.panes.iter().flat_map(|pane| pane.brush.hold()).map(Command::Gesture);
        resize.into_iter().chain(retarget).chain(strokes).for_each(|command| self.rig.run(command));
    }

    /// Twice a second, updates the title and keeps any unsaved work.
    fn keep_up(&mut self) {
        let (controller, fire) = (&self.rig.show.controller, &self.rig.fire);
        if !(controller.is_paused() || self.schedule.is_title_due()) {
            return;
        }
        let rate = if controller.is_paused() {
            "paused".into()
        } else {
            format!("{:.0} fps", controller.pace().frames_per_second())
        };
        let (settings, preset) = (fire.settings(), &controller.shown().draft.base);
        let (flow, cells, mark) =
            (&settings.flow, settings.cells(fire.size()), if controller.is_unsaved() { "*" } else { "" });
        // A stage keeps its plain title, by which OBS finds it again.
        if let Some(pane) = self.panes.iter().find(|pane| pane.gui.is_some()) {
            pane.display.window.set_title(&format!("{mark}Lieska - {preset} - {flow} - {cells} - {rate}"));
        }
        let kept = self.session.keep_work(&mut self.rig.show);
        self.rig.show.news.report(kept);
    }
}
