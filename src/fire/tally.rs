//! What a fire costs on any GPU, counted and not timed.

use super::burning::Fire;
use super::pass::When;
use super::pipeline::Binding;

/// For the benchmark. A frame is one step and one picture.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    pub heat_rows: u32,
    /// The bytes of both heat textures, and of all the fire's textures.
    pub heat_bytes: u64,
    pub texture_bytes: u64,
    /// A frame's dispatches and draws.
    pub calls: usize,
    /// What a frame reads and writes if each pass goes once over all of its textures, but for the host's target.
    pub bytes_moved: u64,
}

impl Fire {
    #[doc(hidden)]
    pub fn tally(&self) -> Tally {
        let textures = &self.resources.textures;
        let one = |name: &str| {
            let texture = textures[name].read().texture();
            texture.format().theoretical_memory_footprint(texture.size())
        };
        let runs =
            |pass| [When::Step, When::Picture, When::Render].iter().any(|&when| self.count(pass, when).is_some());
        let passes: Vec<_> = self.program.passes.iter().filter(|(pass, _)| runs(pass)).collect();
        let mut moved = Vec::new();
        for (pass, pipeline) in &passes {
            let drawn = pass.code.drawing.iter().flat_map(|drawing| drawing.into).map(|&name| Binding::Write(name));
            for binding in pipeline.bindings.iter().map(|&(_, binding)| binding).chain(drawn) {
                // The draws of one entry point share out the picture.
                if let Binding::Read(name) | Binding::Write(name) = binding {
                    moved.push(((pass.code.entry, binding == Binding::Read(name), name), one(name)));
                }
            }
        }
        Tally {
            heat_rows: self.layout.grid.height,
            heat_bytes: 2 * one("heat"),
            texture_bytes: textures.iter().map(|(name, held)| held.views.len() as u64 * one(name)).sum(),
            calls: passes.len(),
            bytes_moved: std::collections::HashMap::<_, _>::from_iter(moved).values().sum(),
        }
    }
}
