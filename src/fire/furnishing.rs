//! Keeps a fire's textures and bind groups in step with its scene and its size.

use super::burning::{Fire, OldGrid};
use super::layout::Layout;
use super::pass::Input;
use super::program::Program;
use super::uploads::{upload, upload_folds, upload_fuel};
use crate::{Scene, Size};

/// For a face as tall as the picture.
const OPENNESS_ROWS: u32 = 128;

impl Fire {
    /// Frees its GPU memory now. In a browser, dropping it leaves that to the garbage collector.
    pub fn destroy(mut self) {
        self.blend.take().into_iter().for_each(|blend| blend.leaving.destroy());
        self.resources.textures.remove("host_fuel");
        self.resources.destroy();
    }

    /// A host may drop an encoder, as when it has no frame to draw on.
    pub(super) fn redo_dropped_work(&mut self) {
        self.unconfirmed.retain_mut(|(receipt, old_grid)| {
            let has_run = receipt.has_run();
            if has_run == Some(false) {
                (self.stale, self.old_grid) = (Input::ALL.into(), old_grid.take().or(self.old_grid.take()));
            }
            has_run.is_none()
        });
    }

    pub(super) fn change(&mut self, program: Program, size: Size) {
        self.redo_dropped_work();
        self.blend.take_if(|_| (size, program.target) != (self.layout.size, self.program.target));
        let old = std::mem::replace(&mut self.layout, Layout::new(&program.scene, size));
        let before = std::mem::replace(&mut self.program, program).scene;
        self.clock.set_lap(&self.program.scene);
        if old.rule != self.layout.rule {
            (self.old_grid, self.unconfirmed, self.canvas.is_stale) = (None, Vec::new(), true);
            self.resources.textures.clear();
            return self.furnish(None);
        }
        if (old.grid, old.layers) != (self.layout.grid, self.layout.layers) {
            self.old_grid = Some(self.old_grid.take().unwrap_or_else(|| self.pairs(&old)));
            self.unconfirmed.clear();
            self.resources.forget_computed();
        }
        self.furnish(Some(&before));
    }

    /// The textures that hold its past, which were made for this layout.
    pub(super) fn pairs(&self, layout: &Layout) -> OldGrid {
        let mut pairs = self.resources.textures.clone();
        pairs.retain(|_, held| held.field.is_pair);
        OldGrid { size: layout.grid, layers: layout.layers, pairs }
    }

    pub(super) fn end_blend(&mut self) {
        self.blend = None;
        self.lend();
    }

    /// Gives the GPU what the scene needs beyond what the scene `before` it has left there.
    pub(super) fn furnish(&mut self, before: Option<&Scene>) {
        self.resources.provide(&self.program.fields, &self.layout);
        self.resources.is_plain = self.settings().is_plain();
        self.resources.wraps = self.settings().wraps();
        let scene = &self.program.scene;
        upload(&mut self.resources, scene, before);
        if scene.settings.has_sheets() {
            upload_folds(&mut self.resources, self.layout.grid.height);
        }
        // A clip stays at its frame until the next one comes.
        let is_playing = scene.clip().is_some() && before.is_some_and(|before| before.fuel == scene.fuel);
        if let Some(fit) = scene.fit.as_ref().filter(|_| !is_playing) {
            upload_fuel(
                &mut self.resources,
                &fit.fuel,
                self.fuel.replace(fit.fuel.clone()).filter(|_| before.is_some()),
            );
        }
        self.lend();
        (self.stale, self.feeding) = (Input::ALL.into(), None);
    }

    /// Binds the textures that are not the fire's own, and lets go of those that it no longer has.
    pub(super) fn lend(&mut self) {
        let picture = |which: usize| self.blend.as_ref().map(|blend| blend.pictures[which].clone());
        for (name, view) in
            [("host_fuel", self.canvas.host_fuel.clone()), ("leaving", picture(0)), ("arriving", picture(1))]
        {
            self.resources.lend(name, view);
        }
        self.bind();
    }

    pub(super) fn bind(&mut self) {
        let face = self.fuel.as_ref().filter(|_| self.program.scene.has_lit_face());
        let (fine, coarse) = (self.layout.cell_side, self.layout.size.height.div_ceil(OPENNESS_ROWS));
        for (name, side) in
            [("face_cover", fine), ("face_openness", coarse), ("face_study", fine), ("face_light", fine)]
        {
            let size = face.map_or(Size::new(1, 1), |fuel| fuel.face.size.div_ceil(side));
            self.resources.fit(self.resources.textures[name].field, Some(size));
        }
        self.groups = self.program.passes.iter().map(|(_, pipeline)| self.resources.bind_every_way(pipeline)).collect();
    }
}
