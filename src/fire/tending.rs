//! What a host can add to a burning fire: the pointer, sound, strokes of fuel, a texture and a clip's frames.

use super::burning::Fire;
use super::pass::Input;
use super::uploads::upload_fuel;
use crate::{FuelFrame, Sound, Stroke};

impl Fire {
    /// Tells the flow where the pointer is, in picture heights from the centre, with y up.
    pub fn set_pointer(&mut self, pointer: [f32; 2]) {
        self.canvas.pointer = pointer;
    }

    /// Tells it what an [`Analyser`](crate::Analyser) hears, from now until the next call. With `None` it
    /// follows its scene's soundtrack, if that has one.
    pub fn hear(&mut self, sound: Option<Sound>) {
        self.heard = sound;
        self.blend.iter_mut().for_each(|blend| blend.leaving.hear(sound));
    }

    /// What it is moving to, if anything.
    pub fn sound(&self) -> Option<Sound> {
        self.sound
    }

    /// Paints fuel that burns until it is doused.
    pub fn paint(&mut self, stroke: Stroke) {
        self.canvas.paint(stroke, self.layout.grid);
    }

    /// Wipes painted fuel under the stroke, and puts out the flames there at the next step.
    pub fn douse(&mut self, stroke: Stroke) {
        self.canvas.douse(stroke, self.layout.grid.aspect());
    }

    /// Replaces all that is painted with these, as the `strokes` setting holds them.
    pub(crate) fn repaint(&mut self, strokes: String) {
        self.canvas.start_from(&strokes, self.layout.grid);
        self.program.scene.settings.strokes = strokes;
    }

    /// Adds a texture of yours to the fuel, stretched over the picture and read at every
    /// [`prepare`](Self::prepare). Its brightest channel times its alpha burns. It needs
    /// `TEXTURE_BINDING` and a filterable format.
    pub fn set_fuel_texture(&mut self, view: Option<&wgpu::TextureView>) {
        self.canvas.host_fuel = view.cloned();
        self.furnish(Some(&self.program.scene.clone()));
    }

    /// Burns this frame of the scene's clip, from a [`Reel`](crate::Reel), until the next one.
    pub fn show(&mut self, frame: FuelFrame) {
        if self.program.scene.clip().is_some() {
            upload_fuel(&mut self.resources, &frame, self.fuel.replace(frame.clone()));
            self.edges_for = None;
            self.bind();
            self.stale.insert(Input::Fuel);
        }
    }
}
