// Rounds the flow to a neighbouring cell, on a coarse grid.

// 1 / (2 sin 22.5°): with it, rounding gives each of the eight neighbours an equal wedge.
const EQUAL_WEDGES = 1.30656;

@compute @workgroup_size(8, 8)
fn stir(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.air_points) {
        return;
    }
    let uv = (vec2f(id.xy) + 0.5) * f32(frame.air_spacing) / vec2f(frame.grid);
    let p = to_heights(uv);
    let velocity = steer(p) * vec2f(1.0, -1.0);
    let direction = vec2i(round(EQUAL_WEDGES * velocity / max(length(velocity), 1e-4)));
    // The windows of this point's blocks reach four cells past them.
    let has_fuel = is_near_fuel(uv, (0.5 * f32(frame.air_spacing) + 5.0) / vec2f(frame.grid));
    textureStore(air_out, id.xy, vec4u(bitcast<vec2u>(direction), u32(is_doused(p)), u32(has_fuel)));
}
