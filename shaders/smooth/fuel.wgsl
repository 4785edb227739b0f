// Gathers all fuel at the air points. It runs only when the fuel changes.

// In picture heights. Sharper fuel would leave a ladder of copies of itself, one for each step.
const SOFTNESS = 0.0035;

@compute @workgroup_size(8, 8)
fn lay_fuel(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.air_points) {
        return;
    }
    let uv = wrapped(vec2f(id.xy * frame.air_spacing) / vec2f(frame.grid));
    // Edges that are sharper than the air grid would show it as stairs.
    let softness = max(max(SOFTNESS, frame.rim), 0.6 * f32(frame.air_spacing) / f32(frame.grid.y));
    // Of the scene and the host, and of the brush, which no front crosses.
    var covers = vec2f(0.0);
    let reach = softness / vec2f(frame.aspect, 1.0);
    let taps = select(0, 9, is_near_fuel(uv, 2.0 * reach));
    for (var tap = 0; tap < taps; tap++) {
        let offset = vec2f(f32(tap % 3 - 1), f32(tap / 3 - 1)) * reach;
        let at = clamp(wrapped(uv + offset), vec2f(0.001), vec2f(0.999));
        covers += vec2f(max(scene_fuel(at, 0.0, clamped), hosts_fuel(at, clamped)), painted_fuel(at, clamped)) / 9.0;
    }
    let cover = max(alight(uv, max(covers.x, swept_fuel(uv, clamped))), covers.y);
    textureStore(fuel_out, id.xy, vec4f(cover * select(1.0, 3.0, frame.rim > 0.0)));
}
