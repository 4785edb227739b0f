// Works out the flow, the eddies, the cooling and the fuel's flicker on a coarse grid.
// All of them vary slowly from cell to cell, so the step only has to interpolate them.

// Noise tiles to a picture height.
const EDDY_TILES = 0.68;
const COOLING_TILES = 0.5;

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
    let stirring = (frame.turbulence * noise.eddy + draught) * saturate(inset(p) / 0.025);
    let moved = (drift * lift + stirring) * frame.dt;

    // Fuel acts along the whole of a step's path. At its end alone, it would leave stripes.
    let on_path = vec3f(textureLoad(fuel, id.xy, 0).r, fuel_at(p - 0.6 * moved), fuel_at(p - 1.4 * moved));
    let cover = max(on_path.x, max(0.6 * on_path.y, 0.25 * on_path.z));
    let in_fuel = dot(on_path, vec3f(0.3, 0.45, 0.25));
    let inflow = inflow_cooling(p, p - moved, in_fuel);
    // The air that a thin wisp draws in is cold, and puts it out.
    let exposure = 1.0 + 40.0 * frame.pinch * saturate(1.0 - 3.5 * warmth.x);
    // Deep in the fuel, heat has to fall back to the fuel's own, or it would keep every flare for ever.
    let settling = 6.0 * pow(in_fuel + 1e-6, 8.0);
    let rate = map_cooling(noise.chill) * exposure * (1.0 - in_fuel) + settling + margin_cooling(p, drift, noise.chill) + inflow;

    let doused = is_doused(p);
    let loss = select(rate * frame.dt, 4.0, doused);
    let back = moved * vec2f(-1.0, 1.0) * f32(frame.grid.y);
    let burning = select(flame(brightest(on_path), cover, noise.flicker), vec2f(0.0), doused);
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
    return Noise((eddies.xy + 0.35 * eddies.zw) * turn / shape, map.x, map.y);
}

fn map_cooling(pattern: f32) -> f32 {
    return frame.cooling * max(1.0 + frame.cooling_contrast * pattern, 0.12);
}

// Flames that head for the margin start to break up before it, so that it leaves no straight cut.
fn margin_cooling(p: vec2f, drift: vec2f, pattern: f32) -> f32 {
    let ahead = 6.0 * (1.0 - within_margin(p + 0.12 * drift, 1.0)) * max(1.0 + 0.6 * pattern, 0.3);
    return ahead + 1.5 * (1.0 / max(within_margin(p, 1.0), 0.005) - 1.0);
}

// Beyond the picture, the step reads the heat at its edge, which would draw streaks. So what
// blows in is cold; or, where fuel lies along the edge, it soon forgets what it was.
fn inflow_cooling(p: vec2f, source: vec2f, in_fuel: f32) -> f32 {
    let outside = saturate(-min(inset(source).x, inset(source).y) / 0.004 - 0.25);
    let near_edge = saturate(1.0 - min(inset(p).x, inset(p).y) / 0.016);
    return outside * mix(120.0, 14.0 * near_edge, saturate(4.0 * in_fuel));
}

fn fuel_at(p: vec2f) -> f32 {
    let point = to_fractions(p) * vec2f(frame.grid) / f32(frame.air_spacing);
    return textureSampleLevel(fuel, clamped, (point + 0.5) / vec2f(frame.air_points), 0.0).r;
}

// The fuel's heat, and the share of the way to it that a cell goes in this step.
fn flame(amount: f32, cover: f32, flicker: f32) -> vec2f {
    let spots = select(1.0, smoothstep(0.2, 0.7, flicker), frame.hotspots != 0u);
    let level = frame.fuel_strength * (1.0 - frame.flicker * veins(flicker)) * saturate(1.6 * amount * spots);
    return vec2f(level, 1.0 - pow(max(1.0 - cover, 1e-6), frame.dt * 60.0));
}

// 0 along the thin lines where the noise changes sign, and towards 1 between them.
fn veins(noise: f32) -> f32 {
    return 1.0 - exp(-0.9 * (sqrt(noise * noise + 0.01) - 0.1));
}
