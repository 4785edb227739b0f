// Gathers all fuel at the air points. It runs only when the fuel changes.

// In picture heights. Sharper fuel would leave a ladder of copies of itself, one for each step.
const SOFTNESS = 0.0035;
// A face's own colours stop counting as dark as their brightest channel goes between these.
const DARK = vec2f(0.4, 0.75);

// Stores the fuel, and the root of how much of a dark face is near.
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
    var dark = 0.0;
    let reach = softness / vec2f(frame.aspect, 1.0);
    let taps = select(0, 9, is_near_fuel(uv, 2.0 * reach));
    for (var tap = 0; tap < taps; tap++) {
        let offset = vec2f(f32(tap % 3 - 1), f32(tap / 3 - 1)) * reach;
        let at = clamp(wrapped(uv + offset), vec2f(0.001), vec2f(0.999));
        covers += vec2f(max(scene_fuel(at, 0.0, clamped), hosts_fuel(at, clamped)), painted_fuel(at, clamped)) / 9.0;
        if BACKLIT {
            dark += darkness_of(face_at(at)) / 9.0;
        }
    }
    let cover = max(alight(uv, max(covers.x, swept_fuel(uv, clamped))), covers.y);
    textureStore(fuel_out, id.xy, vec4f(cover * select(1.0, 3.0, frame.rim > 0.0), sqrt(min(dark, cover)), 0.0, 0.0));
}

fn darkness_of(own: vec4f) -> f32 {
    let light = smoothstep(DARK.x, DARK.y, brightest(own.rgb) / max(own.a, 1e-3));
    return own.a * select(1.0 - light, 1.0, frame.face == FACE_DARK);
}
