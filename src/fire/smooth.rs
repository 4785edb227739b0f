//! The smooth rule: its fields, and its passes in the order that they run.

use wgpu::TextureFormat::{Rg16Float, Rgba8Unorm, Rgba16Float, Rgba32Uint};

use super::field::{CELL_COLOURS, Field};
use super::layout::Layout;
use super::pass::When::{Changed, Picture, Resized, Step};
use super::pass::{Ink, Input, Pass};
use crate::{Scene, Settings, Size};

/// The most variance that one window of cells can give, with room for a long step.
const MAX_NARROW_VARIANCE: f32 = 0.55;

pub(super) const FIELDS: &[Field] = &[
    Field::ping_pong("heat", Rgba32Uint, Layout::half_blocks),
    Field::computed("fuel", Rgba8Unorm, Layout::air_points),
    Field::computed("air", Rgba32Uint, Layout::air_points),
    Field::computed("haze", Rgba16Float, Layout::haze),
    Field::computed("light", Rgba16Float, Layout::haze),
    Field::computed("half_glow", Rgba16Float, Layout::haze),
    Field::computed("glow", Rgba8Unorm, Layout::haze),
    Field::uploaded("swirl", Rgba16Float),
    Field::uploaded("chill", Rg16Float),
];

pub(super) fn passes(scene: &Scene) -> Vec<Pass> {
    let is_rich = !scene.settings.is_plain();
    let step = Pass::compute(Step, "step_heat", &["smooth/block", "smooth/step"], |l, _| l.blocks());
    let haze = |when| Pass::compute(when, "gather_haze", &["glow"], |l, _| l.haze());
    let glow = |entry| Pass::compute(Picture, entry, &["glow"], |l, _| l.haze()).only_if(|_, s| s.glow > 0.0);
    let sparks = |_: &Layout, s: &Settings| Size::new(s.sparks, 1);
    let flames = |vertex, has_glow| Pass::draw(vertex, "flames", Ink::Flames).switch("GLOW", has_glow && is_rich);
    [
        Some(Pass::compute(Resized, "resample", &["resize"], |l, _| l.blocks())),
        Some(haze(Resized)),
        Some(Pass::compute(Changed(Input::Fuel), "lay_fuel", &["shared/fuel", "smooth/fuel"], |l, _| l.air_points())),
        // Each step.
        Some(Pass::compute(Step, "stir", &["shared/steer", "smooth/air"], |l, _| l.air_points()).with_flow()),
        Some(step.clone().only_if(|l, s| l.variance(s) <= MAX_NARROW_VARIANCE)),
        Some(step.switch("WIDE", true).only_if(|l, s| l.variance(s) > MAX_NARROW_VARIANCE)),
        Some(haze(Step)),
        is_rich.then(|| Pass::compute(Step, "move_sparks", &["sparks"], sparks)),
        // Each picture.
        is_rich.then(|| glow("light_up")),
        is_rich.then(|| glow("blur_across")),
        is_rich.then(|| glow("blur_down")),
        Some(flames("whole_grid", true).into(CELL_COLOURS).only_if(|l, s| l.cell_side > 1 && s.glow > 0.0)),
        Some(flames("whole_grid", false).into(CELL_COLOURS).only_if(|l, s| l.cell_side > 1 && s.glow == 0.0)),
        // In the host's pass.
        Some(flames("whole_picture", true).only_if(|l, s| l.cell_side == 1 && s.glow > 0.0)),
        Some(flames("whole_picture", false).only_if(|l, s| l.cell_side == 1 && s.glow == 0.0)),
        Some(Pass::draw("whole_picture", "enlarge", Ink::Flames).only_if(|l, _| l.cell_side > 1)),
        is_rich.then(|| Pass { count: sparks, ..Pass::draw("streak", "show_spark", Ink::Sparks) }),
        scene.has_face().then(|| Pass::draw("face_quad", "show_face", Ink::Over)),
    ]
    .into_iter()
    .flatten()
    .collect()
}
