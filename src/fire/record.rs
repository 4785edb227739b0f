//! Records the passes that a fire's rule lists.

use std::time::Duration;

use super::burning::{Fire, OldGrid};
use super::canvas::CANVAS;
use super::feeding::Feeding;
use super::frame::Frame;
use super::pass::{Drawing, Ink, Input, Pass, When};
use super::pipeline::{Compiled, Pipeline};
use super::receipt::Receipt;
use super::shorthand::{clearing_all, clearing_pass};
use crate::{MAX_ADVANCE, Role, Size};

impl Fire {
    /// Moves the fire on by `elapsed`, up to [`MAX_ADVANCE`], and readies it
    /// for [`render`](Self::render).
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, elapsed: Duration) {
        self.advance(encoder, elapsed);
        // Only a picture needs the edges, however many steps have changed them.
        self.stale.extend((self.edges_for != Some(self.edge_sizes())).then_some(Input::Face));
        self.catch_up(encoder);
        self.run(encoder, When::Picture, None);
        let Some(mut blend) = self.blend.take() else { return };
        blend.leaving.prepare(encoder, Duration::ZERO);
        for (fire, picture) in [&*blend.leaving, self].into_iter().zip(&blend.pictures) {
            fire.render_to(encoder, picture);
        }
        self.blend = Some(blend);
    }

    /// The first half of [`prepare`](Self::prepare), for time that is not going to be shown.
    pub fn advance(&mut self, encoder: &mut wgpu::CommandEncoder, elapsed: Duration) {
        self.burn(encoder, elapsed, true);
    }

    /// Like [`advance`](Self::advance), at the flames' full speed, while keyframes and the act wait.
    pub fn warm_up(&mut self, encoder: &mut wgpu::CommandEncoder, elapsed: Duration) {
        self.burn(encoder, elapsed, false);
    }

    /// Draws the fire over the pass's viewport. It replaces the pipeline, bind group 0 and vertex
    /// buffer 0.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.render_all(pass, &[When::Render, When::Background]);
    }

    /// Clears `view` and draws the fire over all of it, in a pass that you may go on with. A black background then
    /// costs nothing more. The [`Target`](crate::Target) must have one sample and no depth.
    pub fn render_to<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'a> {
        let blank = if self.program.target.transparent { wgpu::Color::TRANSPARENT } else { wgpu::Color::BLACK };
        let mut pass = clearing_pass(encoder, view, blank);
        match self.program.scene.palette().entries()[0] {
            [0, 0, 0, _] => self.render_all(&mut pass, &[When::Render]),
            _ => self.render(&mut pass),
        }
        pass
    }

    fn render_all(&self, pass: &mut wgpu::RenderPass<'_>, kinds: &[When]) {
        let kinds = if self.blend.is_some() { &[When::Blend] } else { kinds };
        for (index, (listed, pipeline)) in self.program.passes.iter().enumerate() {
            let Some(quads) = kinds.iter().find_map(|&when| self.count(listed, when)) else { continue };
            self.draw(pass, pipeline, self.group(index, pipeline), quads);
        }
    }

    fn burn(&mut self, encoder: &mut wgpu::CommandEncoder, elapsed: Duration, plays: bool) {
        self.stale.extend(self.canvas.host_fuel.is_some().then_some(Input::Fuel));
        // The time scale is read once for all the steps, halfway through them.
        self.play(self.clock.played + elapsed.min(MAX_ADVANCE) / 2 * u32::from(plays));
        for tick in self.clock.advance(elapsed, plays, &self.program.scene.settings) {
            self.play(tick.played);
            let scene = &self.program.scene;
            self.phases.advance(tick, &self.clock, &scene.settings, self.dance, self.layout.grid.height);
            let feeding = Some(Feeding::after(self.feeding, scene, &self.layout, self.progress, self.dance));
            if std::mem::replace(&mut self.feeding, feeding) != feeding || scene.has(Role::Fuel) {
                self.stale.insert(Input::Fuel);
            }
            self.catch_up(encoder);
            self.run(encoder, When::Step, None);
            self.canvas.dousing = None;
        }
        self.play(self.clock.played);
        // After this fire's steps, the first of which copies the other's heat.
        if let Some(blend) = &mut self.blend {
            blend.passed += elapsed.min(MAX_ADVANCE);
            if blend.passed < blend.length { blend.leaving.burn(encoder, elapsed, plays) } else { self.end_blend() }
        }
    }

    /// Does the GPU's part of the restarts, resizes and other changes since the last call.
    fn catch_up(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.redo_dropped_work();
        if std::mem::take(&mut self.canvas.is_stale) {
            self.resources.upload("canvas", CANVAS, &self.canvas.values);
            self.bind();
            self.stale.insert(Input::Fuel);
        }
        if self.stale.is_empty() {
            return;
        }
        let old_grid = self.old_grid.take();
        if let Some(old) = &old_grid {
            for (name, held) in &mut self.resources.textures {
                held.side = old.pairs.get(name).map_or(0, |old| old.side);
            }
            self.run(encoder, When::Resized, Some(old));
        }
        for input in std::mem::take(&mut self.stale) {
            if input == Input::Palette {
                let (scene, is_transparent) = (&self.program.scene, self.program.target.transparent);
                let entries = scene.palette().as_drawn(is_transparent || scene.face().is_behind(), &scene.settings);
                self.resources.use_palette(encoder, &entries);
            }
            if input == Input::Face {
                self.edges_for = Some(self.edge_sizes());
            }
            self.run(encoder, When::Changed(input), None);
        }
        self.unconfirmed.push((Receipt::new(encoder), old_grid));
    }

    fn edge_sizes(&self) -> [f32; 2] {
        [self.settings().fuel_size, self.settings().flame_size]
    }

    fn run(&mut self, encoder: &mut wgpu::CommandEncoder, when: When, old: Option<&OldGrid>) {
        let mut frame = Frame::new(self);
        frame.old_grid = old.map_or(frame.grid, |old| [old.size.width, old.size.height]);
        frame.old_layers = old.map_or(frame.layers, |old| old.layers);
        self.resources.use_frame(encoder, &frame);

        // Dispatches in a row share a pass, and so do draws into the same fields.
        let (passes, mut computing, mut drawing) = (self.program.passes.clone(), None, None);
        for (index, (listed, pipeline)) in passes.iter().enumerate() {
            let Some(count) = self.count(listed, when) else { continue };
            let group = match old {
                Some(old) => self.resources.bind(pipeline, self.resources.sides(pipeline), &old.pairs),
                None => self.group(index, pipeline).clone(),
            };
            if let Compiled::Compute(compute, [across, down, _]) = &pipeline.compiled {
                drawing = None;
                let descriptor = wgpu::ComputePassDescriptor { label: Some("fire"), timestamp_writes: None };
                let pass = computing.get_or_insert_with(|| encoder.begin_compute_pass(&descriptor).forget_lifetime());
                pass.set_pipeline(compute);
                pass.set_bind_group(0, &group, &[]);
                pass.dispatch_workgroups(
                    count.width.div_ceil(*across),
                    count.height.div_ceil(*down),
                    (listed.depth)(&self.layout),
                );
                self.resources.swap(pipeline);
            } else if let Some(Drawing { into, .. }) = listed.code.drawing {
                computing = None;
                drawing.take_if(|(fields, _)| *fields != into);
                let (_, pass) = drawing.get_or_insert_with(|| {
                    let views = into.iter().map(|&field| self.resources.textures[field].read());
                    (into, clearing_all(encoder, views, wgpu::Color::TRANSPARENT).forget_lifetime())
                });
                self.draw(pass, pipeline, &group, count);
            }
        }
    }

    /// `None` if the pass has nothing to do now.
    pub(super) fn count(&self, pass: &Pass, when: When) -> Option<Size> {
        let runs = pass.when == when && (pass.runs)(&self.layout, self.settings());
        runs.then(|| (pass.count)(&self.layout, self.settings())).filter(|count| count.count() > 0)
    }

    fn group(&self, index: usize, pipeline: &Pipeline) -> &wgpu::BindGroup {
        &self.groups[index][self.resources.sides(pipeline)]
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pipeline: &Pipeline, group: &wgpu::BindGroup, quads: Size) {
        if let (Compiled::Render(render), Some(drawing)) = (&pipeline.compiled, pipeline.recipe.code.drawing) {
            pass.set_pipeline(render);
            pass.set_bind_group(0, group, &[]);
            if drawing.ink == Ink::Sparks {
                pass.set_vertex_buffer(0, self.resources.sparks.slice(..));
            }
            pass.draw(0..4, 0..quads.width);
        }
    }
}
