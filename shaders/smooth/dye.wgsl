// The dye: a mark that each layer's gas gets at the fuel, and carries along. Its contours run as the gas has
// run, so creases follow them. It is smooth enough to be kept at the air points only.

// The marks' tiles to a picture height, and their deviation in creases.
const MARK_TILES = 0.24;
const MARK_DEVIATION = 3.3;
// They sway by so many creases with each puff, each layer in its turn, so that creases slant and cross.
const SWAY = 0.6;
// How quickly gas takes the mark at the fuel, in a second.
const MARKING = 16.0;
// Below this heat it takes it too, more slowly. So the dye forgets its past, and loops close.
const COLD_HEAT = 0.03;
const COLD_MARKING = 6.0;

@compute @workgroup_size(8, 8)
fn carry_dye(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.air_points) {
        return;
    }
    let uv = vec2f(id.xy * frame.air_spacing) / vec2f(frame.grid);
    let carried = vec4f(upwind(id, uv, 0u).x, upwind(id, uv, 1u).y, upwind(id, uv, 2u).z, upwind(id, uv, 3u).w);
    let youth = textureLoad(wind, id.xy, 0).z;
    let cold = saturate(1.0 - textureSampleLevel(haze, clamped, uv, 0.0).x / COLD_HEAT);
    let kept = exp(-(MARKING * youth * youth + COLD_MARKING * cold) * frame.flame_rate * frame.dt);
    textureStore(dye_out, id.xy + vec2u(0u, id.z * frame.air_points.y), mix(mark_at(uv, id.z), carried, kept));
}

// The dye where one layer's gas was a step ago.
fn upwind(id: vec3u, uv: vec2f, channel: u32) -> vec4f {
    let layer = min(4u * id.z + channel, frame.layers - 1u);
    let back = bitcast<vec2f>(textureLoad(air, id.xy + vec2u(0u, layer * frame.air_points.y), 0).xy);
    return from_stack(dye, frame.air_points, id.z, to_air(uv + back / vec2f(frame.grid)));
}

fn mark_at(uv: vec2f, group: u32) -> vec4f {
    let tiles = vec2f(frame.aspect, 1.0) * MARK_TILES / frame.flame_size;
    let at = (uv - 0.5) * select(tiles, vec2f(ceil(tiles.x), tiles.y), WRAP) + f32(group) * GROUP_STRIDE;
    return MARK_DEVIATION * four_draws(patches, at) + SWAY * sin(radians(360.0) * (frame.puff_phase + vec4f(0.0, 0.5, 0.25, 0.75)));
}

@compute @workgroup_size(8, 8)
fn resample_dye(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < frame.air_points) {
        let groups = groups_of(frame.old_layers);
        let points = textureDimensions(dye) / vec2u(1u, groups);
        let at = vec2f(id.xy * (points - 1u)) / vec2f(frame.air_points - 1u) + 0.5;
        textureStore(dye_out, id.xy + vec2u(0u, id.z * frame.air_points.y), from_stack(dye, points, id.z % groups, at));
    }
}
