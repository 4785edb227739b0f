// Works out the flow, the eddies, the cooling and the fuel's flicker on a coarse grid.
// All of them vary slowly from cell to cell, so the step only has to interpolate them.

// Noise tiles to a picture height.
const EDDY_TILES = 0.9;
const COOLING_TILES = 1.0;

struct Noise {
    eddy: vec2f,
    chill: f32,
    flicker: f32,
}

@compute @workgroup_size(8, 8)
fn stir(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.air_points) {
        return;
    }
    let uv = vec2f(id.xy * frame.air_spacing) / vec2f(frame.grid);
    let p = to_heights(uv);
    let drift = steer(p) * frame.speed;
    let noise = both_layers(p, drift);

    // Hot gas rises faster than cool, and draws in the air beside it.
    let warmth = textureSampleLevel(haze, clamped, uv, 0.0);
    let lift = 1.0 + frame.buoyancy * (warmth.x - 0.5);
    let side = vec2f(drift.y, -drift.x) / max(length(drift), 1e-4);
    let draught = frame.pinch * side * dot(side, warmth.yz);
    // Eddies do not cross the picture's edges, beyond which there is no heat to fetch.
    let stirring = (frame.turbulence * noise.eddy + draught) * saturate(inset(p) / 0.04);
    let moved = (drift * lift + stirring) * frame.dt;

    let doused = is_doused(p);
    let loss = select(cooling_rate(p, noise.chill) * frame.dt + cold_inflow(p - moved), 4.0, doused);
    let back = moved * vec2f(-1.0, 1.0) * f32(frame.grid.y);
    let burning = select(flame(textureLoad(fuel, id.xy, 0).r, noise.flicker), vec2f(0.0), doused);
    textureStore(air_out, id.xy, vec4u(bitcast<vec3u>(vec3f(back, loss)), pack2x16unorm(burning)));
}

// The weights' squares add up to 1, so the noise is equally strong all through a cross-fade.
fn both_layers(p: vec2f, drift: vec2f) -> Noise {
    let a = one_layer(frame.layers[0], p, drift);
    let b = one_layer(frame.layers[1], p, drift);
    return Noise(a.eddy + b.eddy, a.chill + b.chill, a.flicker + b.flicker);
}

// A layer rides on the flow, and gives way to a new one before a curved flow can wring it out.
fn one_layer(layer: Layer, p: vec2f, drift: vec2f) -> Noise {
    let shape = vec2f(sqrt(frame.stretch), inverseSqrt(frame.stretch));
    let turn = mat2x2f(layer.turn, vec2f(-layer.turn.y, layer.turn.x));
    let here = turn * (p * shape);
    let travelled = turn * (drift * shape) * layer.age;

    let at_eddies = (here - 0.8 * travelled) * (EDDY_TILES / frame.eddy_size) + layer.origin;
    let at_map = (here - frame.scroll * travelled) * (COOLING_TILES / frame.cooling_scale) + layer.origin;
    let eddies = textureSampleLevel(swirl, tiled, at_eddies, 0.0) * layer.weight;
    let map = textureSampleLevel(chill, tiled, at_map, 0.0) * layer.weight;
    return Noise((eddies.xy + 0.45 * eddies.zw) * turn / shape, map.x, map.y);
}

fn cooling_rate(p: vec2f, pattern: f32) -> f32 {
    let from_map = frame.cooling * max(1.0 + frame.cooling_contrast * pattern, 0.12);
    return from_map + 1.5 * (1.0 / max(within_margin(p), 0.005) - 1.0);
}

// What blows in from outside the picture is cold.
fn cold_inflow(source: vec2f) -> f32 {
    let outside = -min(inset(source).x, inset(source).y);
    return clamp((outside - 0.001) / 0.002, 0.0, 2.0) * frame.dt * 60.0;
}

// The fuel's heat, and the share of the way to it that a cell goes in this step.
fn flame(cover: f32, flicker: f32) -> vec2f {
    let spots = select(1.0, smoothstep(0.2, 0.7, flicker), frame.hotspots != 0u);
    let level = frame.fuel_strength * (1.0 - frame.flicker * saturate(0.45 - 0.3 * flicker));
    return vec2f(level, 1.0 - pow(max(1.0 - cover * spots, 1e-6), frame.dt * 60.0));
}
