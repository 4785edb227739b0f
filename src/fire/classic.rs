//! The classic rule: its fields, and its passes in the order that they run.

use wgpu::TextureFormat::{R32Float, Rgba32Uint};

use super::field::Field;
use super::layout::Layout;
use super::pass::When::{Changed, Resized, Step};
use super::pass::{Ink, Input, Pass};
use crate::{Neighbours, Role, Scene, Size};

const FUEL: &[&str] = &["shared/front", "shared/fuel", "classic/fuel"];

pub(super) const FIELDS: &[Field] = &[
    Field::ping_pong("heat", Rgba32Uint, Layout::blocks),
    Field::computed("packed_fuel", Rgba32Uint, Layout::half_blocks),
    Field::computed("cooling_map", Rgba32Uint, Layout::map_texels),
    Field::computed("air", Rgba32Uint, Layout::air_points),
    Field::uploaded("cooling_table", R32Float),
    Field::uploaded("cooling_tile", R32Float),
    Field::unused("haze"),
    Field::unused("glow"),
    Field::unused("veil"),
    Field::unused("wind"),
    Field::unused("soot"),
    Field::unused("levels"),
    Field::unused("sheets"),
    Field::unused("shine"),
];

pub(super) fn passes(scene: &Scene) -> Vec<Pass> {
    let (s, face, ink) = (&scene.settings, scene.face(), Ink::of_flames(scene));
    let hotspots =
        Pass::compute(Step, "move_hotspots", FUEL, |l, _| Size::new(l.blocks().width, 4)).calling(Role::Fuel);
    let step = Pass::compute(Step, "step_heat", &["classic/block", "classic/step"], |l, _| l.blocks())
        .switch("DIAGONAL", s.neighbours != Neighbours::Orthogonal)
        .switch("ORTHOGONAL", s.neighbours != Neighbours::Diagonal)
        .switch("CENTRE", s.centre);
    [
        Some(Pass::compute(Resized, "resample", &["resize"], |l, _| l.blocks())),
        Some(Pass::compute(Changed(Input::Fuel), "lay_fuel", FUEL, |l, _| l.half_blocks()).calling(Role::Fuel)),
        Some(Pass::compute(Changed(Input::Cooling), "lay_cooling", &["classic/cooling"], |l, _| l.map_texels())),
        // Each step.
        scene.fuel.is_hotspots().then_some(hotspots),
        Some(
            Pass::compute(Step, "stir", &["shared/obstacle", "shared/steer", "classic/air"], |l, _| l.air_points())
                .calling(Role::Flow),
        ),
        Some(step),
        // Each picture.
        Some(Pass::find_warmth()),
        Some(Pass::measure_strips()),
        Some(Pass::strips("hot_parts", "flames", Ink::Flames).into(&["cell_colours"]).only_if(|l, _| l.cell_side > 1)),
        // In the host's pass.
        face.is_behind().then(|| Pass::draw("whole_picture", "show_backing", Ink::Flames)),
        Some(Pass::darkness(ink)),
        Some(Pass::strips("hot_parts", "flames", ink).only_if(|l, _| l.cell_side == 1)),
        Some(Pass::strips("lit_parts", "enlarge", ink).only_if(|l, _| l.cell_side > 1)),
        Pass::face(face, false),
        Pass::face(face, true),
        Some(Pass::blend()),
    ]
    .into_iter()
    .flatten()
    .collect()
}
