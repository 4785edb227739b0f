// What sets the layers apart: their eddies, cooling, fuel and soot. Each vec4f holds four layers.

// One painted layer has fine ripples on its eddies.
const RIPPLE_SHARE = 0.35;
// Haze below this heat is a thin wisp. It cools so many times faster for each unit of pinch.
const WISP_HEAT = 0.286;
const WISP_COOLING = 40.0;
// The least that the map cools, as a share of its mean.
const LEAST_COOLING = 0.12;

// Sheets: the eddies and ripples that all share, and each one's own.
const SHARED_EDDY = 0.4;
const SHARED_RIPPLE = 0.38;
const OWN_EDDY = 0.6;
// What is left at the fuel of the shared eddies, of their own, and of the shared map.
const ROOT_STIRRING = 0.26;
const OWN_ROOT_STIRRING = 0.079;
const ROOT_PATTERN = 0.34;
// Their mean cooling and their wisps' beside one layer's.
const SHEET_COOLING = 0.39;
const SHEET_EXPOSURE = 2.2;
// How much the shared map varies that at a flame's edge and in its heart, and the heat of each. So flames are
// torn into tongues from outside, and not punched through.
const SHARED_CHILL = vec2f(4.4, 0.6);
const SHELTER = vec2f(0.3, 0.6);
// Each one's own map eats holes in it, less so at the fuel, and only in haze of this heat.
const HOLES = 0.8;
const ROOT_HOLES = 0.4;
const HOLE_HEAT = 0.28;
// Their fuel's mean heat, and its deviation at a flicker of 1.
const SHEET_FUEL = 0.73;
const SHEET_FLICKER = 0.7;
// How much the soot varies in each layer and in all together, and the share of it that a lone wisp has.
const SOOT_CONTRAST = 0.15;
const SHARED_SOOT = 0.4;
const WISP_SOOT = 0.56;
// Every other sheet is pale. Young gas has more of its soot in those, and so has gas that glows, up to a limit.
const PALE_SHEETS = vec4f(1.0, -1.0, 1.0, -1.0);
const PALENESS = vec2f(0.8, 0.3);
const MOST_PALENESS = 0.8;
// Old gas has that much more in the others.
const OLD_DEPTH = 0.16;
// The light that is left within the root, and how ragged the root's end is.
const ROOT_LIGHT = 0.004;
const ROOT_RAGGEDNESS = vec2f(0.4, 0.15);

struct Layers {
    // Velocities, at a turbulence of 1.
    eddy_x: vec4f,
    eddy_y: vec4f,
    // As a share of the mean.
    cooling: vec4f,
    // As a share of the fuel's strength.
    fuel: vec4f,
    soot: vec4f,
    // The share of the fuel here that feeds it.
    catching: vec4f,
}

// At a turbulence of 1.
fn shared_eddy(noise: Noise, youth: f32) -> vec2f {
    let of_sheets = SHARED_EDDY * noise.eddy + SHARED_RIPPLE * (1.0 - sqrt(sqrt(youth))) * noise.ripple;
    return select(noise.eddy + RIPPLE_SHARE * noise.ripple, mix(1.0, ROOT_STIRRING, youth) * of_sheets, LAYERED);
}

fn painted_layer(noise: Noise, warmth: f32) -> Layers {
    let cooling = map_cooling(noise.chill) * (1.0 + exposure(warmth));
    let fuel = 1.0 - frame.flicker * veins(noise.flicker);
    return Layers(vec4f(), vec4f(), vec4f(cooling), vec4f(fuel), vec4f(), vec4f(1.0));
}

// `burnt_for` is how far the gas has come since it met the fuel.
fn sheet_layers(noise: Noise, own: OwnNoise, richness: vec4f, warmth: f32, youth: f32, burnt_for: f32) -> Layers {
    let stirring = mix(1.0, OWN_ROOT_STIRRING, sqrt(youth));
    let holes = HOLES * frame.cooling_contrast * mix(1.0, ROOT_HOLES, youth) * saturate(warmth / HOLE_HEAT) * own.chill;
    let tearing = mix(SHARED_CHILL.x, SHARED_CHILL.y, smoothstep(SHELTER.x, SHELTER.y, warmth));
    let cooling = map_cooling(tearing * mix(1.0, ROOT_PATTERN, youth) * noise.chill) + holes;

    // Soot takes time to form, so young gas is dim.
    let age = (burnt_for + 3e-4) / max(frame.root, 1e-4) * exp(ROOT_RAGGEDNESS.x * richness + ROOT_RAGGEDNESS.y * own.soot);
    let formed = 1.0 - (1.0 - ROOT_LIGHT) * exp(-age * age);
    let glowing = (1.0 - sqrt(youth)) * noise.eddy.y;
    let paleness = clamp(dot(PALENESS, vec2f(sqrt(youth), glowing)) - OLD_DEPTH, -MOST_PALENESS, MOST_PALENESS);
    let patchy = exp(SOOT_CONTRAST * own.soot + SHARED_SOOT * glowing) * (1.0 + PALE_SHEETS * paleness);
    return Layers(
        stirring * OWN_EDDY * own.eddy_x,
        stirring * OWN_EDDY * own.eddy_y,
        SHEET_COOLING * cooling * (1.0 + SHEET_EXPOSURE * exposure(warmth)),
        saturate(SHEET_FUEL + SHEET_FLICKER * frame.flicker * richness),
        formed * patchy * mix(WISP_SOOT, 1.0, saturate(0.5 * warmth / WISP_HEAT)),
        vec4f(1.0),
    );
}

fn map_cooling(pattern: f32) -> f32 {
    return max(1.0 + frame.cooling_contrast * pattern, LEAST_COOLING);
}

// The air that a thin wisp draws in is cold, and puts it out.
fn exposure(warmth: f32) -> f32 {
    return WISP_COOLING * frame.pinch * frame.flame_rate * saturate(1.0 - warmth / WISP_HEAT);
}
