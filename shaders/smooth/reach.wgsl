// How far each place is from the nearest fuel, and from the middle of the fuel around it.
// It runs only when the fuel changes.

// Texels to either side that are searched.
const SEARCH = 40;
// Fuel this thick counts in full. Thinner fuel counts as up to a texel further away.
const SOLID_FUEL = 0.5;
// Softened fuel reaches less than this far beyond its mask.
const FUEL_SPREAD = 0.06;

@compute @workgroup_size(8, 8)
fn reach_across(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(half_reach_out);
    if any(id.xy >= size) {
        return;
    }
    var nearest = f32(SEARCH);
    var sums = vec2f(0.0);
    let has_fuel = is_near_fuel(vec2f(0.5, (f32(id.y) + 0.5) / f32(size.y)), vec2f(1.0, FUEL_SPREAD));
    for (var offset = -SEARCH; has_fuel && offset <= SEARCH; offset++) {
        let uv = (vec2f(id.xy) + vec2f(f32(offset), 0.0) + 0.5) / vec2f(size);
        let cover = textureSampleLevel(fuel, clamped, to_air(saturate(wrapped(uv))) / vec2f(frame.air_points), 0.0).r;
        let apart = abs(f32(offset)) + 1.0 - saturate(cover / SOLID_FUEL);
        nearest = select(nearest, min(nearest, apart), cover > 0.0);
        sums += cover * weight(f32(offset)) * vec2f(1.0, f32(offset));
    }
    textureStore(half_reach_out, id.xy, vec4f(nearest, sums, 0.0));
}

// Stores the distance, and the way to the middle, in picture heights.
@compute @workgroup_size(8, 8)
fn reach_down(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(half_reach);
    if any(id.xy >= size) {
        return;
    }
    var nearest = f32(SEARCH);
    var sums = vec3f(1e-4, 0.0, 0.0);
    for (var row = 0u; row < size.y; row++) {
        let across = textureLoad(half_reach, vec2u(id.x, row), 0);
        let up = f32(id.y) - f32(row);
        nearest = min(nearest, length(vec2f(across.x, up)));
        sums += weight(up) * vec3f(across.yz, across.y * up);
    }
    textureStore(reach_out, id.xy, vec4f(nearest, sums.yz / sums.x, 0.0) / f32(size.y));
}

fn weight(texels: f32) -> f32 {
    let share = texels / f32(SEARCH);
    return saturate(1.0 - share * share);
}
