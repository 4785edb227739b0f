// Gathers all fuel at the air points. It runs only when the fuel changes.

// Heat moves about this far in half a step, so sharper fuel would leave a ladder of copies.
const SOFTNESS = 0.0035;

@compute @workgroup_size(8, 8)
fn lay_fuel(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.air_points) {
        return;
    }
    let uv = vec2f(id.xy * frame.air_spacing) / vec2f(frame.grid);
    var cover = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        let offset = vec2f(f32(tap % 3 - 1), f32(tap / 3 - 1)) * SOFTNESS / vec2f(frame.aspect, 1.0);
        let at = clamp(uv + offset, vec2f(0.001), vec2f(0.999));
        cover += max(scene_fuel(at), hosts_fuel(at)) / 9.0;
    }
    textureStore(fuel_out, id.xy, vec4f(max(cover, painted_fuel(uv))));
}
