//! A change of scene that takes time. The old fire burns on beside the new, which starts from its
//! heat, and their two pictures are mixed.

use std::time::Duration;

use wgpu::{TextureUsages, TextureView};

use super::burning::{Blend, Fire};
use super::program::Program;
use super::shorthand::texture_descriptor;

impl Fire {
    /// Like [`set_program`](Self::set_program), and the old picture gives way to the new over this time.
    /// A new target, or one with several samples or depth, changes at once.
    pub fn blend_to(&mut self, program: Program, length: Duration) {
        let target = self.program.target;
        if length.is_zero()
            || program.target != target
            || target.samples > 1
            || target.depth.is_some()
            || !self.make_room()
        {
            return self.set_program(program);
        }
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let descriptor = texture_descriptor("blend", self.size(), target.format, usage);
        let picture =
            |()| -> TextureView { program.device.create_texture(&descriptor).create_view(&Default::default()) };
        let (pictures, twin) = ([(); 2].map(picture), self.twin());
        let leaving = Box::new(std::mem::replace(self, twin));
        self.blend = Some(Blend { leaving, pictures, length, passed: Duration::ZERO });
        self.set_program(program);
    }

    /// A fire that goes on from this one's heat and time.
    fn twin(&mut self) -> Self {
        self.redo_dropped_work();
        let mut twin = Self::unfurnished(self.resources.queue(), self.program.clone(), self.size());
        (twin.clock, twin.phases, twin.act, twin.heard) = (self.clock.clone(), self.phases, self.act, self.heard);
        twin.canvas = self.canvas.clone();
        twin.canvas.is_stale = true;
        twin.old_grid = Some(self.old_grid.clone().unwrap_or_else(|| self.pairs(&self.layout)));
        twin.furnish(None);
        twin
    }

    /// At most three fires burn at once. Of the newest and the oldest, the one that shows less has to go.
    fn make_room(&mut self) -> bool {
        let Some(blend) = &mut self.blend else { return true };
        let Some(older) = &blend.leaving.blend else { return true };
        let has_room = (1.0 - blend.arrived()) * (1.0 - older.arrived()) < blend.arrived();
        if has_room {
            blend.leaving.end_blend();
        }
        has_room
    }
}
