//! How the fuel stood at the last step, to tell when it has to be laid again.

use super::dance::Dance;
use super::layout::Layout;
use crate::scene::{Area, Progress};
use crate::{Role, Scene};

/// Fuel that moves further in a step, in picture heights, has jumped, and leaves no trail.
const LONGEST_SWEEP: f32 = 0.5;
/// The distance between two copies of it along its trail.
const SWEEP_PITCH: f32 = 0.008;
/// A shader's fuel may move at any speed, so it is always sampled this often in a step.
const SHADER_SWEEPS: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Feeding {
    /// Its place at the step before, and now.
    pub from: Area,
    place: Area,
    lit: f32,
    burnt: f32,
    strength: f32,
    /// The earlier places at which it is sampled too.
    pub sweeps: u32,
}

impl Feeding {
    pub fn after(
        last: Option<Self>,
        scene: &Scene,
        layout: &Layout,
        Progress { lit, burnt, .. }: Progress,
        dance: Dance,
    ) -> Self {
        let place = scene.fuel.place(&scene.settings, layout.cells);
        let distance = |from: &Area| {
            let moves =
                from.corners().into_iter().zip(place.corners()).zip([layout.cells.aspect(), 1.0].into_iter().cycle());
            moves.map(|((from, to), heights)| (to - from).abs() * heights).fold(0.0, f32::max)
        };
        let from = last.map(|last| last.place).filter(|from| distance(from) <= LONGEST_SWEEP).unwrap_or(place);
        let least = if scene.has(Role::Fuel) { SHADER_SWEEPS } else { 0 };
        let sweeps = ((distance(&from) / SWEEP_PITCH) as u32).max(least);
        Self { from, place, lit, burnt, strength: scene.settings.fuel_strength * dance.fuel, sweeps }
    }
}
