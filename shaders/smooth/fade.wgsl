// Where a sheet burns out, it fades and has no rim. That is mostly downwind and in old gas, and otherwise
// on a side that turns with the soot.

// How far young gas and old lean to fading, and how much more an edge does that faces downwind.
const FADE_BIAS = vec2f(-0.85, -0.22);
const DOWNWIND_BIAS = 1.1;
// At the root, so do edges that lie across the flow, which leaves streaks along it.
const ROOT_BIAS = 0.78;
// From a full rim to none, an edge's lean goes this far to either side of 0.
const FADE_FACING = 0.7;
// Gentler slopes than this hardly face any way. With less, a thin wisp would change sides within a cell.
const FLAT = 22.0;
// A scrap of flame dims as it burns away: once its heat, this far in, is less than this deep.
const SCRAP_REACH = 0.008;
const SCRAP_DEPTH = 0.22;

// From 0 at a rim to 1 at an edge that fades.
fn fading_of(skin: Skin, gas: Gas) -> vec4f {
    let side = skin.slope_x * wave(gas.turn) + 0.5 * skin.slope_y * wave(gas.turn + 0.25);
    let upwind = passing(skin, gas) * inverseSqrt(dot(gas.velocity, gas.velocity) + 1e-4);
    let lean = side - DOWNWIND_BIAS * upwind + ROOT_BIAS * gas.youth * abs(upwind);
    let facing = lean * inverseSqrt(skin.steepness + FLAT * FLAT);
    return smoothstep(vec4f(-FADE_FACING), vec4f(FADE_FACING), facing + by_age(FADE_BIAS, gas));
}

// The share of its light that a scrap keeps.
fn unspent(skin: Skin, gas: Gas) -> vec4f {
    return saturate(gas.young + (skin.depth + SCRAP_REACH * frame.flame_size * sqrt(skin.steepness)) / SCRAP_DEPTH);
}
