//! Records a fire's passes: the order of a step, and the order of a picture.

use std::time::Duration;

use super::canvas::CANVAS;
use super::frame::{MAX_NARROW_SPREAD, spread};
use super::program::Pipeline;
use super::receipt::Receipt;
use super::resources::Slot;
use super::shorthand::clearing_pass;
use super::stage::Stage;
use super::{Fire, OldHeat};
use crate::scene::Area;
use crate::{Rule, Size};

impl Fire {
    /// Moves the fire on by `elapsed`, up to [`MAX_ADVANCE`](crate::MAX_ADVANCE), and readies it
    /// for [`render`](Self::render).
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, elapsed: Duration) {
        self.advance(encoder, elapsed);
        self.resources.use_frame(encoder, &self.frame);
        let mut pass = compute_pass(encoder);
        for stage in [Stage::Light, Stage::BlurAcross, Stage::BlurDown] {
            self.dispatch(&mut pass, stage, self.layout.haze());
        }
        drop(pass);
        if self.layout.cell_side > 1 {
            let mut pass = clearing_pass(encoder, &self.resources.views[&Slot::Small], wgpu::Color::TRANSPARENT);
            self.draw(&mut pass, Stage::SmallFlames, 1);
        }
    }

    /// The first half of [`prepare`](Self::prepare), for time that is not going to be shown.
    pub fn advance(&mut self, encoder: &mut wgpu::CommandEncoder, elapsed: Duration) {
        self.catch_up(encoder);
        let layout = self.layout;
        let is_wide = layout.rule == Rule::Smooth && spread(self.settings(), &layout) > MAX_NARROW_SPREAD;
        for tick in self.clock.advance(elapsed, layout.rule) {
            self.frame.set_tick(tick, &self.clock, &self.program.scene.settings, &layout);
            self.resources.use_frame(encoder, &self.frame);
            let mut pass = compute_pass(encoder);
            self.dispatch(&mut pass, Stage::Hotspots, Size::new(layout.blocks().width, 4));
            self.dispatch(&mut pass, Stage::Air, layout.air_points());
            self.dispatch(&mut pass, if is_wide { Stage::WideStep } else { Stage::Step }, layout.blocks());
            self.frame.side ^= 1;
            self.frame.douse_radius = 0.0;
            self.dispatch(&mut pass, Stage::Haze, layout.haze());
            self.dispatch(&mut pass, Stage::Fly, Size::new(self.frame.spark_count, 1));
        }
    }

    /// Draws the fire over the pass's viewport. It replaces the pipeline, bind group 0 and vertex
    /// buffer 0.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.draw(pass, if self.layout.cell_side > 1 { Stage::Enlarge } else { Stage::Flames }, 1);
        pass.set_vertex_buffer(0, self.resources.sparks.slice(..));
        self.draw(pass, Stage::Sparks, self.frame.spark_count);
        self.draw(pass, Stage::Face, 1);
    }

    /// Does the GPU's part of the restarts, resizes and changes of fuel since the last call.
    fn catch_up(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.redo_dropped_work();
        if std::mem::take(&mut self.stale.canvas) {
            self.resources.upload(Slot::Canvas, CANVAS, &self.canvas.values);
            self.bind();
        }
        let old_heat = self.stale.heat.take();
        if let Some(OldHeat { view, grid, side }) = &old_heat {
            (self.frame.old_grid, self.frame.side) = ([grid.width, grid.height], *side);
            self.resources.use_frame(encoder, &self.frame);
            let [_, new] = self.resources.heat_pair(self.frame.side);
            let group = self.resources.bind(&self.program.passes[&Stage::Resize], [view, new], false);
            let mut pass = compute_pass(encoder);
            self.dispatch_with(&mut pass, Stage::Resize, &group, self.layout.blocks());
            self.frame.side ^= 1;
            self.dispatch(&mut pass, Stage::Haze, self.layout.haze());
        }
        if std::mem::take(&mut self.stale.fuel) || self.has_host_fuel {
            self.unconfirmed = Some((Receipt::new(encoder), old_heat));
            let area = if self.has_host_fuel { Area::WHOLE } else { self.canvas.touched.unwrap_or(Area::EMPTY) };
            self.frame.fuel_area = area.corners();
            self.resources.use_frame(encoder, &self.frame);
            let is_smooth = self.layout.rule == Rule::Smooth;
            let texels = if is_smooth { self.layout.air_points() } else { self.layout.half_blocks() };
            self.dispatch(&mut compute_pass(encoder), Stage::Fuel, texels);
        }
    }

    /// Does nothing if the scene has no use for the stage.
    fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>, stage: Stage, invocations: Size) {
        if let Some(groups) = self.groups.get(&stage) {
            self.dispatch_with(pass, stage, &groups[self.frame.side as usize], invocations);
        }
    }

    fn dispatch_with(&self, pass: &mut wgpu::ComputePass<'_>, stage: Stage, group: &wgpu::BindGroup, count: Size) {
        let compiled = &self.program.passes[&stage];
        if let (Pipeline::Compute(pipeline), [across, down, _]) = (&compiled.pipeline, compiled.workgroup) {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.dispatch_workgroups(count.width.div_ceil(across), count.height.div_ceil(down), 1);
        }
    }

    /// Does nothing if the scene has no use for the stage.
    fn draw(&self, pass: &mut wgpu::RenderPass<'_>, stage: Stage, quads: u32) {
        if let Some(Pipeline::Render(pipeline)) = self.program.passes.get(&stage).map(|compiled| &compiled.pipeline) {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &self.groups[&stage][self.frame.side as usize], &[]);
            pass.draw(0..4, 0..quads);
        }
    }
}

fn compute_pass(encoder: &mut wgpu::CommandEncoder) -> wgpu::ComputePass<'_> {
    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("fire"), timestamp_writes: None })
}
