// Smoke: it starts where flames die, rides the wind with curls of its own, and thins.

// Its speed as a share of the wind, and that of its own curls as a share of the eddies.
const SMOKE_PACE = 0.55;
const CURL = 0.3;
// Smoke made in a second, and the heat at which that starts, is at its most and ends.
const DYING = vec3f(0.1, 0.25, 0.45);
const SMOKE_RATE = 6.0;
// What it loses in a second: a share, and an amount that brings it to an end, so that loops close.
const THINNING = 1.2;
const CLEARING = 0.12;

@compute @workgroup_size(8, 8)
fn move_smoke(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(smoke);
    if any(id.xy >= size) {
        return;
    }
    let uv = (vec2f(id.xy) + 0.5) / vec2f(size);
    let p = to_heights(uv);
    let blown = from_stack(wind, frame.air_points, 0u, to_air(uv));
    // The eddies that it meets are slower than those of the flames, and so have time to roll it up.
    let noise = shared_noise(p / select(SMOKE_PACE, 0.5, WRAP), blown.xy / max(length(blown.xy), 1e-3));
    let curl = CURL * frame.turbulence * frame.surge * noise.eddy * shape();
    let source = wrapped(to_fractions(p - (SMOKE_PACE * blown.xy + curl) * frame.dt));
    let before = textureSampleLevel(smoke, clamped, source, 0.0).x * f32(all(source == saturate(source)));
    let warmth = heat_at(vec2u(uv * vec2f(frame.grid)));
    let dying = smoothstep(DYING.x, DYING.y, warmth) * (1.0 - smoothstep(DYING.y, DYING.z, warmth)) * (1.0 - blown.z) * saturate(0.5 - noise.chill);
    let change = SMOKE_RATE * dying * (1.0 - before) - THINNING * before - CLEARING;
    textureStore(smoke_out, id.xy, vec4f(max(before + (change * frame.flame_rate - frame.quench) * frame.dt, 0.0)));
}

@compute @workgroup_size(8, 8)
fn resample_smoke(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(smoke_out);
    if all(id.xy < size) {
        textureStore(smoke_out, id.xy, textureSampleLevel(smoke, clamped, (vec2f(id.xy) + 0.5) / vec2f(size), 0.0));
    }
}
