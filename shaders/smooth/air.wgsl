// Works out the flow, the eddies, the cooling and the fuel's flicker on a coarse grid.
// All of them vary slowly from cell to cell, so the step only has to interpolate them.

// Noise tiles to a picture height.
const EDDY_TILES = 0.68;
const COOLING_TILES = 0.5;
// Eddies lag behind the gas, and fine ripples ride on them.
const EDDY_PACE = 0.8;
const RIPPLE_SHARE = 0.35;
// Eddies die down within this distance of the picture's edges.
const CALM_EDGE = 0.025;
// The heat that rises at just the flow's own speed.
const NEUTRAL_HEAT = 0.5;
// Two earlier places on a step's path, in steps. Then, for the place itself and those two, how
// fully fuel there lights a cell, and how much it shelters it from cooling.
const PATH = vec2f(0.6, 1.4);
const PATH_COVER = vec3f(1.0, 0.6, 0.25);
const PATH_SHELTER = vec3f(0.3, 0.45, 0.25);
// Haze below this heat is a thin wisp. It cools so many times faster for each unit of pinch.
const WISP_HEAT = 1.0 / 3.5;
const WISP_COOLING = 40.0;
// Heat lost in a second deep in the fuel, and the power that keeps that to the depths.
const SETTLING_RATE = 6.0;
const SETTLING_POWER = 8.0;
const DOUSED_LOSS = 4.0;
// The least that the map cools, as a share of its mean.
const LEAST_COOLING = 0.12;
// Seconds before the margin at which flames start to break up, the heat that they then lose in a
// second, how much the map varies that and the least share that it leaves.
const MARGIN_WARNING = 0.12;
const BREAK_UP_RATE = 6.0;
const BREAK_UP_CONTRAST = 0.6;
const LEAST_BREAK_UP = 0.3;
// Heat lost in a second halfway through the margin, and how many times that at the very edge.
const MARGIN_RATE = 1.5;
const MARGIN_PEAK = 200.0;
// How far outside the picture a source counts as outside, and how far in the edge reaches.
const OUTSIDE = 0.004;
const EDGE = 0.016;
// Heat lost in a second where cold air blows in, and where fuel lies along that edge.
const INFLOW_RATE = 120.0;
const FUELLED_INFLOW_RATE = 14.0;
// Fuel this thin is as hot as it gets.
const FULL_FUEL = 0.625;
// The flicker's values between which hotspots light up.
const SPOT_EDGES = vec2f(0.2, 0.7);
// How steeply the fuel dims away from a vein, and how round a vein's crest is.
const VEIN_STEEPNESS = 0.9;
const VEIN_CREST = 0.1;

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
    let heading = steer(p);
    let drift = heading * frame.speed;
    let noise = both_generations(p, heading);

    // Hot gas rises faster than cool, and draws in the air beside it.
    let warmth = textureSampleLevel(haze, clamped, uv, 0.0);
    let lift = 1.0 + frame.buoyancy * (warmth.x - NEUTRAL_HEAT);
    let side = vec2f(drift.y, -drift.x) / max(length(drift), 1e-4);
    let draught = frame.pinch * side * dot(side, warmth.yz);
    // Eddies do not cross the picture's edges, beyond which there is no heat to fetch.
    let stirring = (frame.turbulence * noise.eddy + draught) * saturate(inset(p) / CALM_EDGE);
    let moved = (drift * lift + stirring) * frame.dt;

    // Fuel acts along the whole of a step's path. At its end alone, it would leave stripes.
    let on_path = vec3f(textureLoad(fuel, id.xy, 0).r, fuel_at(p - PATH.x * moved), fuel_at(p - PATH.y * moved));
    let cover = brightest(on_path * PATH_COVER);
    let in_fuel = dot(on_path, PATH_SHELTER);
    let inflow = inflow_cooling(p, p - moved, in_fuel);
    // The air that a thin wisp draws in is cold, and puts it out.
    let exposure = 1.0 + WISP_COOLING * frame.pinch * saturate(1.0 - warmth.x / WISP_HEAT);
    // Deep in the fuel, heat has to fall back to the fuel's own, or it would keep every flare for ever.
    let settling = SETTLING_RATE * pow(in_fuel + 1e-6, SETTLING_POWER);
    let rate = map_cooling(noise.chill) * exposure * (1.0 - in_fuel) + settling + margin_cooling(p, drift, noise.chill) + inflow;

    let doused = is_doused(p);
    let loss = select(rate * frame.dt, DOUSED_LOSS, doused);
    let back = moved * vec2f(-1.0, 1.0) * f32(frame.grid.y);
    let burning = select(flame(brightest(on_path), cover, noise.flicker), vec2f(0.0), doused);
    textureStore(air_out, id.xy, vec4u(bitcast<vec3u>(vec3f(back, loss)), pack2x16unorm(burning)));
}

// The weights' squares add up to 1, so the noise is equally strong all through a cross-fade.
fn both_generations(p: vec2f, heading: vec2f) -> Noise {
    let a = one_generation(frame.generations[0], p, heading);
    let b = one_generation(frame.generations[1], p, heading);
    return Noise(a.eddy + b.eddy, a.chill + b.chill, a.flicker + b.flicker);
}

// A generation rides on the flow, and gives way to a new one before a curved flow can wring it out.
fn one_generation(life: Generation, p: vec2f, heading: vec2f) -> Noise {
    let shape = vec2f(sqrt(frame.stretch), inverseSqrt(frame.stretch));
    let turn = mat2x2f(life.turn, vec2f(-life.turn.y, life.turn.x));
    let here = turn * (p * shape);
    let along = turn * (heading * shape);

    let at_eddies = (here - EDDY_PACE * life.eddy_travel * along) * (EDDY_TILES / frame.eddy_size) + life.origin;
    let at_map = (here - life.map_travel * along) * (COOLING_TILES / frame.cooling_scale) + life.origin;
    let eddies = textureSampleLevel(swirl, tiled, at_eddies, 0.0) * life.weight;
    let map = textureSampleLevel(chill, tiled, at_map, 0.0) * life.weight;
    return Noise((eddies.xy + RIPPLE_SHARE * eddies.zw) * turn / shape, map.x, map.y);
}

fn map_cooling(pattern: f32) -> f32 {
    return frame.cooling * max(1.0 + frame.cooling_contrast * pattern, LEAST_COOLING);
}

// Flames that head for the margin start to break up before it, so that it leaves no straight cut.
fn margin_cooling(p: vec2f, drift: vec2f, pattern: f32) -> f32 {
    let ahead = BREAK_UP_RATE * (1.0 - within_margin(p + MARGIN_WARNING * drift, 1.0));
    let ragged = max(1.0 + BREAK_UP_CONTRAST * pattern, LEAST_BREAK_UP);
    return ahead * ragged + MARGIN_RATE * (1.0 / max(within_margin(p, 1.0), 1.0 / MARGIN_PEAK) - 1.0);
}

// Beyond the picture, the step reads the heat at its edge, which would draw streaks. So what
// blows in is cold; or, where fuel lies along the edge, it soon forgets what it was.
fn inflow_cooling(p: vec2f, source: vec2f, in_fuel: f32) -> f32 {
    let outside = saturate(-min(inset(source).x, inset(source).y) / OUTSIDE - 0.25);
    let near_edge = saturate(1.0 - min(inset(p).x, inset(p).y) / EDGE);
    return outside * mix(INFLOW_RATE, FUELLED_INFLOW_RATE * near_edge, saturate(4.0 * in_fuel));
}

fn fuel_at(p: vec2f) -> f32 {
    let point = to_fractions(p) * vec2f(frame.grid) / f32(frame.air_spacing);
    return textureSampleLevel(fuel, clamped, (point + 0.5) / vec2f(frame.air_points), 0.0).r;
}

// The fuel's heat, and the share of the way to it that a cell goes in this step.
fn flame(amount: f32, cover: f32, flicker: f32) -> vec2f {
    let spots = select(1.0, smoothstep(SPOT_EDGES.x, SPOT_EDGES.y, flicker), frame.hotspots != 0u);
    let level = frame.fuel_strength * (1.0 - frame.flicker * veins(flicker)) * saturate(amount * spots / FULL_FUEL);
    return vec2f(level, 1.0 - pow(max(1.0 - cover, 1e-6), frame.dt * 60.0));
}

// 0 along the thin lines where the noise changes sign, and towards 1 between them.
fn veins(noise: f32) -> f32 {
    return 1.0 - exp(-VEIN_STEEPNESS * (length(vec2f(noise, VEIN_CREST)) - VEIN_CREST));
}
