// Finds the sheet of flame in each layer: the line along which its heat crosses SKIN.
//
// A real flame shines from a thin skin. Seen edge-on, at its outline and its folds, the skin is
// bright; seen face-on it is faint. Heat over its own slope is the distance to that outline, so it
// says how nearly edge-on the skin is. Lengths are for flames of size 1.

// The light of a rim, with four layers and usual soot. More layers share it, by this power.
const GAIN = 2.4;
const SHARING = 0.75;
// How far the four samples are from a cell's middle along each axis, in cells.
const REACH = 0.85;
// A rim's width in young gas and in old, and the least that it is in heat.
const RIM_WIDTH = vec2f(0.0014, 0.001);
const RIM_HEAT = 0.016;
// The least that it is in heat cells and in coloured squares. The layers behind are out of focus.
const FINEST = vec2f(0.3, 0.5);
const FOCUS = vec4f(1.0, 1.0, 1.3, 2.0);
// From this deep in a sheet, its slope gives way by this share to a usual one, or it would be marbled.
const DEEP_HEAT = 0.25;
const CALMING = 0.7;
const USUAL_SLOPE = 12.0;
// Old gas is full of soot: no place in it counts as more than one over this many rims deep.
// Young gas has this share of that, and clears more quickly behind its rims.
const BODY = 0.13;
const YOUNG_BODY = 0.2;
const CLEARNESS = 0.18;
// Gas starts to count as old when its youth falls below one over this.
const AGEING = 4.0;
// Where a sheet burns out, it fades over this width and has no rim. That is mostly downwind and in
// old gas, and otherwise on a side that turns with the soot.
const FADE_WIDTH = 0.008;
const DOWNWIND_BIAS = 0.6;
const FADE_BIAS = vec2f(-0.6, 0.25);
const SIDE_TURNS = 1.43;
const FADE_FACING = 0.7;
// Gentler slopes than this face no way.
const FLAT = 2.0;
// Streaks follow the heat of the other layers: their strength, their number for each unit of heat,
// the rims' widths over which they come in, and the slope at which they get too fine to draw.
const STREAKS = 0.5;
const STREAK_PITCH = 3.5;
const STREAK_DEPTH = 2.5;
const STREAK_SLOPE = 42.0;

// One invocation turns 4×2 packed cells of four layers into a texel for each cell.
@compute @workgroup_size(8, 8)
fn unpack_layers(@builtin(global_invocation_id) id: vec3u) {
    let first = id.xy * vec2u(4u, 2u);
    let words = transposed(array(packed(id, 0u), packed(id, 1u), packed(id, 2u), packed(id, 3u)));
    store_pair(first, id.z, words[0]);
    store_pair(first + vec2u(2u, 0u), id.z, words[1]);
    store_pair(first + vec2u(0u, 1u), id.z, words[2]);
    store_pair(first + vec2u(2u, 1u), id.z, words[3]);
}

fn packed(id: vec3u, channel: u32) -> vec4u {
    let layer = min(4u * id.z + channel, frame.layers - 1u);
    return textureLoad(heat, layer_origin(layer, frame.grid) + id.xy, 0);
}

fn transposed(t: array<vec4u, 4>) -> array<vec4u, 4> {
    return array(
        vec4u(t[0].x, t[1].x, t[2].x, t[3].x),
        vec4u(t[0].y, t[1].y, t[2].y, t[3].y),
        vec4u(t[0].z, t[1].z, t[2].z, t[3].z),
        vec4u(t[0].w, t[1].w, t[2].w, t[3].w),
    );
}

// Half floats are finest near 0, so that is where the skin goes.
fn store_pair(cell: vec2u, group: u32, pair: vec4u) {
    let texel = cell + vec2u(0u, group * frame.grid.y);
    if all(cell < frame.grid) {
        textureStore(levels_out, texel, vec4f(pair & vec4u(0xffffu)) / HOTTEST - SKIN);
    }
    if all(cell + vec2u(1u, 0u) < frame.grid) {
        textureStore(levels_out, texel + vec2u(1u, 0u), vec4f(pair >> vec4u(16u)) / HOTTEST - SKIN);
    }
}

struct Sheets {
    @location(0) depth: vec4f,
    @location(1) shine: vec4f,
}

// The hot part of each strip, once for each group of layers.
@vertex
fn hot_cells(@builtin(vertex_index) index: u32, @builtin(instance_index) part: u32) -> @builtin(position) vec4f {
    let count = textureDimensions(strips).x;
    let corner = saturate(corner_of(index, part % count, vec2u(2u, 3u)));
    return to_clip(vec2f(corner.x, (corner.y + f32(part / count)) / f32((frame.layers + 3u) / 4u)));
}

@fragment
fn find_sheets(@builtin(position) texel: vec4f) -> Sheets {
    let group = u32(texel.y >= f32(frame.grid.y));
    let cell = texel.xy - vec2f(0.0, f32(group * frame.grid.y));
    let at = to_air(cell / vec2f(frame.grid));
    let blown = from_stack(wind, frame.air_points, 0u, at);
    let root = from_stack(soot, frame.air_points, group, at);
    let youth = saturate(AGEING * blown.z);

    let rows = f32(frame.grid.y);
    // The diagonal average once more. It rounds off whatever is too fine for the cells.
    let a = depth_at(cell + vec2f(-REACH, -REACH), group);
    let b = depth_at(cell + vec2f(REACH, -REACH), group);
    let c = depth_at(cell + vec2f(-REACH, REACH), group);
    let d = depth_at(cell + vec2f(REACH, REACH), group);
    let depth = 0.25 * (a + b + c + d);
    let slope_x = (b + d - a - c) * (0.25 * rows / REACH);
    let slope_y = (a + b - c - d) * (0.25 * rows / REACH);
    // A crest has no slope, and would glint like beads. Its twist stands in for one.
    let twist = (a + d - b - c) * rows;
    let steepness = slope_x * slope_x + slope_y * slope_y + twist * twist;

    // How fast the heat at this place changes as the gas goes by.
    let passing = slope_x * blown.x + slope_y * blown.y;
    let turn = SIDE_TURNS * root + vec4f(0.0, 0.25, 0.5, 0.75);
    let side = slope_x * wave(turn) + 0.5 * slope_y * wave(turn + 0.25);
    let downwind = passing * (DOWNWIND_BIAS * inverseSqrt(dot(blown.xy, blown.xy) + 1e-4));
    let facing = (side - downwind) * inverseSqrt(steepness + FLAT * FLAT);
    let fading = smoothstep(vec4f(-FADE_FACING), vec4f(FADE_FACING), facing + mix(FADE_BIAS.y, FADE_BIAS.x, youth));

    // Motion and the size of a pixel both widen a rim, and it grows fainter as it does.
    let rim = mix(RIM_WIDTH.y, RIM_WIDTH.x, youth) * frame.flame_size;
    let edge = rim + FADE_WIDTH * frame.flame_size * fading * fading;
    let finest = max(FINEST.x / rows * FOCUS, vec4f(FINEST.y / frame.shown.y));
    let smear = 0.5 * frame.exposure * passing;
    let deep = smoothstep(vec4f(0.0), vec4f(DEEP_HEAT), depth) * CALMING;
    let sharp = RIM_HEAT * RIM_HEAT + mix(steepness, vec4f(USUAL_SLOPE * USUAL_SLOPE), deep) * edge * edge;
    let per_width = inverseSqrt(sharp + smear * smear + steepness * (finest * finest));
    let inside = depth * per_width - fading;
    let kept = sqrt(sqrt(sharp) * per_width * rim / edge);

    let within = max(inside, vec4f(0.0));
    let weave = wave((0.6 * depth + depth.yzwx - 0.7 * depth.zwxy) * STREAK_PITCH + turn);
    let coarse = saturate(1.0 - dot(steepness, vec4f(1.0)) / (STREAK_SLOPE * STREAK_SLOPE));
    let strength = STREAKS * (1.0 - blown.z) * coarse * coarse;
    let streaks = 1.0 + (weave * weave * weave + 0.3 * weave) * saturate(inside / STREAK_DEPTH) * strength;
    let gain = GAIN * frame.brightness * pow(4.0 / f32(frame.layers), SHARING) * MOST_SOOT / MOST_SHINE;
    let clearing = (1.0 + within * (CLEARNESS * youth)) / (1.0 + within * (BODY * mix(1.0, YOUNG_BODY, youth)));
    return Sheets(inside * clearing + RIM_OUTSIDE, root * sqrt(gain * kept * streaks));
}

fn depth_at(cell: vec2f, group: u32) -> vec4f {
    return from_stack(levels, frame.grid, group, cell);
}

// Close to a sine, with a period of 1.
fn wave(turns: vec4f) -> vec4f {
    let x = 1.0 - 2.0 * fract(turns);
    return 4.0 * x * (1.0 - abs(x));
}
