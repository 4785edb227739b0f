//! The smooth rule: its fields, and its passes in the order that they run.

use wgpu::TextureFormat::{Rg16Float, Rgba8Unorm, Rgba16Float, Rgba32Uint};

use super::field::Field;
use super::layout::{Layout, STRIPS};
use super::pass::When::{Changed, Picture, Resized, Step};
use super::pass::{Ink, Input, Pass};
use crate::{Face, Role, Scene, Settings, Size};

/// The most variance that one window of cells can give, with room for a long step.
const MAX_NARROW_VARIANCE: f32 = 0.55;
const AIR: &[&str] = &[
    "shared/obstacle",
    "shared/steer",
    "smooth/noise",
    "smooth/plume",
    "smooth/feed",
    "smooth/layers",
    "smooth/licks",
    "smooth/edges",
    "smooth/air",
];
const FUEL: &[&str] = &["shared/front", "shared/fuel", "smooth/fuel"];
const GLOW: &[&str] = &["shared/tint", "glow"];
const SHEETS: &[&str] = &["shared/strips", "smooth/skin", "smooth/fade", "smooth/folds", "smooth/sheets"];
const SMOKE: &[&str] = &["smooth/noise", "smooth/smoke"];

pub(super) const FIELDS: &[Field] = &[
    Field::ping_pong("heat", Rgba32Uint, Layout::all_layers),
    Field::ping_pong("smoke", Rgba16Float, Layout::veil),
    Field::ping_pong("stray", Rgba16Float, |l| l.for_sheets(l.air_points())),
    Field::computed("course", Rgba16Float, |l| l.for_sheets(l.air_points())),
    Field::computed("fuel", Rgba8Unorm, Layout::air_points),
    Field::computed("half_reach", Rgba16Float, Layout::haze),
    Field::computed("reach", Rgba16Float, Layout::haze),
    Field::computed("air", Rgba32Uint, |l| l.air_points().stacked(l.layers)),
    Field::computed("wind", Rgba16Float, Layout::air_points),
    Field::computed("soot", Rgba8Unorm, |l| l.air_points().stacked(l.groups())),
    Field::computed("levels", Rgba16Float, Layout::sheet_cells),
    Field::drawn("sheets", Rgba16Float, Layout::sheet_cells),
    Field::drawn("shine", Rgba8Unorm, Layout::sheet_cells),
    Field::computed("haze", Rgba16Float, Layout::haze),
    Field::computed("light", Rgba16Float, Layout::haze),
    Field::computed("half_glow", Rgba16Float, Layout::haze),
    Field::computed("glow", Rgba8Unorm, Layout::haze),
    Field::computed("veil", Rgba8Unorm, Layout::veil),
    Field::uploaded("swirl", Rgba16Float),
    Field::uploaded("chill", Rg16Float),
    Field::uploaded("own_across", Rgba8Unorm),
    Field::uploaded("own_along", Rgba8Unorm),
    Field::uploaded("own_chill", Rgba8Unorm),
    Field::uploaded("patches", Rgba8Unorm),
    Field::uploaded("folds", Rgba8Unorm),
];

pub(super) fn passes(scene: &Scene) -> Vec<Pass> {
    let (s, face, ink) = (&scene.settings, scene.face(), Ink::of_flames(scene));
    let (is_rich, is_layered, has_sheets, is_licked) =
        (!s.is_plain(), s.layers > 1, s.has_sheets(), scene.has_lit_face());
    let faced = |pass: Pass| pass.switch("LICKING", is_licked).switch("BACKLIT", is_licked && face != Face::Glow);
    let fuel = Pass::compute(Changed(Input::Fuel), "lay_fuel", FUEL, |l, _| l.air_points()).calling(Role::Fuel);
    let reach = |entry| Pass::compute(Changed(Input::Fuel), entry, &["smooth/reach"], |l, _| l.haze());
    let stir = |when| Pass::compute(when, "stir", AIR, |l, _| l.air_points()).for_each(Layout::groups);
    let stir = |when| faced(stir(when)).calling(Role::Flow).switch("LAYERED", is_layered);
    let step = Pass::compute(Step, "step_heat", &["smooth/block", "smooth/step"], |l, _| l.blocks());
    let step = step.for_each(|l| l.layers).switch("LAYERED", is_layered);
    let stray = |when, entry| Pass::compute(when, entry, &["smooth/stray"], |l, _| l.air_points());
    let haze = |when| Pass::compute(when, "gather_haze", &["haze"], |l, _| l.haze());
    let unpack = Pass::compute(Picture, "unpack_layers", &["smooth/unpack"], |l, _| l.half_blocks());
    let sheets = Pass::compute(Picture, "find_sheets", SHEETS, |l, _| Size::new(STRIPS * l.groups(), 1));
    let sheets = faced(sheets).on_quads("hot_cells", Ink::Flames).into(&["sheets", "shine"]);
    let glow = |entry| Pass::compute(Picture, entry, GLOW, |l, _| l.haze()).calling(Role::Tint);
    let glow = |entry| glow(entry).only_if(|_, s| s.glow + s.smoke > 0.0);
    let sparks = |_: &Layout, s: &Settings| Size::new(s.sparks, 1);
    let flames = |vertex, ink| faced(Pass::strips(vertex, "flames", ink)).switch("VEIL", is_rich);
    let glowing = |ink| is_rich.then(|| flames("glowing_parts", ink).switch("COLD", true));
    let by_cell = |is_small| flames("hot_parts", Ink::Flames).switch("SUPERSAMPLE", is_small).into(&["cell_colours"]);
    let streaks = is_rich.then(|| Pass { count: sparks, ..Pass::draw("streak", "show_spark", Ink::Sparks) });
    let on_face = |entry, field| Pass::draw("whole_picture", entry, Ink::Flames).into(field);
    let study = |entry, field| is_licked.then(|| Pass { when: Changed(Input::Face), ..on_face(entry, field) });
    // What hangs over one edge of a picture that wraps is drawn again at the other.
    let across = |pass: Pass| s.wrap.then(|| pass.switch("ACROSS", true));
    [
        Some(Pass::compute(Resized, "resample", &["resize"], |l, _| l.blocks()).for_each(|l| l.layers)),
        Some(Pass::compute(Resized, "resample_smoke", SMOKE, |l, _| l.veil())),
        is_layered.then(|| stray(Resized, "resample_stray")),
        Some(haze(Resized)),
        Some(faced(fuel)),
        Some(reach("reach_across")),
        Some(reach("reach_down")),
        // Sheets are lit by the air's soot, which a paused fire needs too after a resize.
        has_sheets.then(|| stir(Changed(Input::Air))),
        study("find_cover", &["face_cover"]),
        study("find_openness", &["face_openness"]),
        study("study_face", &["face_study"]),
        // Each step.
        Some(stir(Step)),
        Some(step.clone().only_if(|l, s| l.variance(s) <= MAX_NARROW_VARIANCE)),
        Some(step.switch("WIDE", true).only_if(|l, s| l.variance(s) > MAX_NARROW_VARIANCE)),
        has_sheets.then(|| stray(Step, "carry_stray")),
        Some(haze(Step)),
        is_rich.then(|| Pass::compute(Step, "move_smoke", SMOKE, |l, _| l.veil()).only_if(|_, s| s.smoke > 0.0)),
        is_rich.then(|| Pass::compute(Step, "move_sparks", &["sparks"], sparks)),
        // Each picture.
        is_layered.then(|| unpack.for_each(Layout::groups)),
        is_rich.then(|| glow("light_up")),
        is_rich.then(|| glow("blur_across")),
        is_rich.then(|| glow("blur_down")),
        is_rich
            .then(|| Pass::compute(Picture, "weave_veil", GLOW, |l, _| l.veil()).calling(Role::Tint).only_if(has_veil)),
        Some(Pass::find_warmth()),
        Some(Pass::measure_strips().switch("VEIL", is_rich).only_if(has_veil)),
        Some(Pass::measure_strips().only_if(|l, s| !has_veil(l, s))),
        has_sheets.then_some(sheets),
        glowing(Ink::Flames).map(|pass| pass.into(&["cell_colours"]).only_if(|l, _| l.is_coloured_by_cell())),
        Some(by_cell(true).only_if(|l, _| l.is_oversampled())),
        Some(by_cell(false).only_if(|l, _| l.is_coloured_by_cell() && !l.is_oversampled())),
        is_licked.then(|| on_face("light_face", &["face_light"]).of(face)),
        // In the host's pass.
        face.is_behind().then(|| Pass::draw("whole_picture", "show_backing", Ink::Flames)),
        Some(Pass::darkness(ink)),
        glowing(ink).map(|pass| pass.only_if(|l, s| !l.is_coloured_by_cell() && has_veil(l, s))),
        Some(flames("hot_parts", ink).only_if(|l, s| !l.is_coloured_by_cell() && has_veil(l, s))),
        Some(Pass::strips("hot_parts", "flames", ink).only_if(|l, s| !has_veil(l, s))),
        Some(Pass::strips("lit_parts", "enlarge", ink).only_if(|l, _| l.is_coloured_by_cell())),
        streaks.clone(),
        streaks.and_then(across),
        Pass::face(face, false),
        Pass::face(face, true),
        Pass::face(face, false).and_then(across),
        Pass::face(face, true).and_then(across),
        Some(Pass::blend()),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Only a fire that is drawn straight from its heat is spared a veil that is blank.
fn has_veil(layout: &Layout, s: &Settings) -> bool {
    s.glow + s.smoke + s.blue > 0.0 || s.layers > 1 || layout.is_coloured_by_cell()
}
