// Finds the sheet of flame in each layer: the line along which its heat crosses SKIN.
//
// A real flame shines from a thin skin. Seen edge-on, at its outline and its folds, the skin is
// bright; seen face-on it is faint. Heat over its own slope is the distance to that outline, so it
// says how nearly edge-on the skin is. Lengths are for flames of size 1.

// The light of a rim, with four layers and usual soot. More layers share it, by this power.
const GAIN = 2.35;
const SHARING = 0.75;
// A rim's width in young gas and in old, the share by which that wanders, and the least that it is in heat.
const RIM_WIDTH = vec2f(0.0017, 0.001);
const RIM_SWELL = 0.55;
const RIM_HEAT = 0.011;
// The least that it is in heat cells and in coloured squares. The layers behind are out of focus.
const FINEST = vec2f(0.3, 0.8);
const FOCUS = vec4f(1.0, 1.0, 1.1, 1.4);
// How much wider an edge that fades is, and by how many of its widths the folds fray it.
const FADE_WIDTH = vec2f(0.0072, 0.008);
const FRAYING = 1.0;
// From this deep in a sheet, its slope gives way by this share to a usual one, or it would be marbled.
const DEEP_HEAT = 0.25;
const CALMING = 0.8;
const USUAL_SLOPE = 12.0;
// Old gas is full of soot: no place in it counts as more than one over this many rims deep.
// Young gas clears more quickly behind its rims, and gas at the fuel more quickly still.
const BODY = vec2f(0.115, 0.46);
const CLEARNESS = vec2f(0.02, 0.15);
// The same as BODY for flames in front of a face, which would show as bare outlines.
const LICK_BODY = 0.2;
// The share of the folds that shows on a rim, and how much more for each rim's width further in.
const RIM_FOLDS = vec2f(0.4, 0.2);

struct Sheets {
    @location(0) depth: vec4f,
    @location(1) shine: vec4f,
}

// The hot part of each strip, once for each group of layers.
@vertex
fn hot_cells(@builtin(vertex_index) index: u32, @builtin(instance_index) part: u32) -> @builtin(position) vec4f {
    let count = textureDimensions(strips).x;
    let corner = saturate(corner_of(index, part % count, vec2u(2u, 3u)));
    return to_clip(vec2f(corner.x, (corner.y + f32(part / count)) / ceil(f32(frame.layers) / 4.0)));
}

@fragment
fn find_sheets(@builtin(position) texel: vec4f) -> Sheets {
    let group = u32(texel.y >= f32(frame.grid.y));
    let cell = texel.xy - vec2f(0.0, f32(group * frame.grid.y));
    let gas = gas_at(cell, group);
    let skin = skin_at(cell, group, gas);
    let fading = fading_of(skin, gas);
    let plies = plies_at(cell, group, gas);

    // Motion and the size of a pixel both widen a rim, and it grows fainter as it does.
    let rim = by_age(RIM_WIDTH, gas) * frame.flame_size * (1.0 + RIM_SWELL * wave(gas.turn).yzwx);
    let edge = rim + by_age(FADE_WIDTH, gas) * frame.flame_size * fading * fading;
    let finest = max(FINEST.x / f32(frame.grid.y) * FOCUS, vec4f(FINEST.y / frame.shown.y));
    let smear = 0.5 * frame.exposure * passing(skin, gas);
    let deep = smoothstep(vec4f(0.0), vec4f(DEEP_HEAT), skin.depth) * CALMING;
    let sharp = RIM_HEAT * RIM_HEAT + mix(skin.steepness, vec4f(USUAL_SLOPE * USUAL_SLOPE), deep) * edge * edge;
    let per_width = inverseSqrt(sharp + smear * smear + skin.steepness * (finest * finest));
    let inside = skin.depth * per_width - fading * (1.0 - FRAYING * (plies - 1.0) / (plies + 1.0));
    let kept = sqrt(sqrt(sharp) * per_width * rim / edge) * unspent(skin, gas);

    let within = max(inside, vec4f(0.0));
    var clearing = (1.0 + within * dot(CLEARNESS, vec2f(gas.young, gas.youth * gas.youth))) / (1.0 + within * by_age(BODY, gas));
    clearing.x = select(clearing.x, 1.0 / (1.0 + within.x * LICK_BODY), LICKING && group == 0u);
    let folded = mix(vec4f(1.0), plies, saturate(RIM_FOLDS.x + RIM_FOLDS.y * inside));
    let gain = GAIN * frame.brightness * pow(4.0 / f32(frame.layers), SHARING) * MOST_SOOT / MOST_SHINE;
    return Sheets(inside * clearing + RIM_OUTSIDE, gas.root * sqrt(gain * kept * folded));
}
