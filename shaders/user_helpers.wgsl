// What every user's shader can use. Its own function or constant of the same name wins.

const PI = 3.14159265;
const TAU = 6.28318531;

var<private> lieska_pointer: vec2f;
var<private> lieska_aspect: f32;
var<private> lieska_period: f32;
var<private> lieska_bands: vec2u;
var<private> lieska_spectrum: array<vec4u, 2>;
var<private> lieska_budget: u32;

// Where the mouse or the finger last was, in the coordinates of `p`.
fn pointer() -> vec2f {
    return lieska_pointer;
}

// The picture's width over its height: `p.x` runs from -aspect() / 2 to aspect() / 2.
fn aspect() -> f32 {
    return lieska_aspect;
}

// The rate nearest to this one that makes a whole number of cycles in an exported loop.
fn looping(per_second: f32) -> f32 {
    return sign(per_second) * max(round(abs(per_second) * lieska_period), 1.0) / lieska_period;
}

// The sound and its bands, from 0 to 1. A half is as loud as of late, and without sound they are 0.
fn level() -> f32 {
    return unpack4x8unorm(lieska_bands.x).x;
}

fn bass() -> f32 {
    return unpack4x8unorm(lieska_bands.x).y;
}

fn mid() -> f32 {
    return unpack4x8unorm(lieska_bands.x).z;
}

fn treble() -> f32 {
    return unpack4x8unorm(lieska_bands.x).w;
}

// It jumps to 1 at each beat, and falls back.
fn beat() -> f32 {
    return unpack4x8unorm(lieska_bands.y).x;
}

// The same for one pitch: 40 Hz at 0, and 16 kHz at 1.
fn spectrum(pitch: f32) -> f32 {
    let place = 31.0 * saturate(pitch);
    return mix(lieska_bin(u32(place)), lieska_bin(min(u32(place) + 1u, 31u)), fract(place));
}

fn lieska_bin(bin: u32) -> f32 {
    return unpack4x8unorm(lieska_spectrum[bin / 16u][bin / 4u % 4u])[bin % 4u];
}

// `v` turned anticlockwise by an angle in radians.
fn rotate(v: vec2f, angle: f32) -> vec2f {
    return v * cos(angle) + vec2f(-v.y, v.x) * sin(angle);
}

// The direction from `p` to `goal`. Its length is 1, and eases to 0 at the goal.
fn toward(p: vec2f, goal: vec2f) -> vec2f {
    return (goal - p) * inverseSqrt(dot(goal - p, goal - p) + 0.0004);
}

// Smooth noise from -1 to 1, with bumps about 1 apart.
fn noise(p: vec2f) -> f32 {
    return lieska_noise(p).x;
}

// Swirls about 1 wide and up to about 1 fast, which neither gather heat nor spread it.
fn curl_noise(p: vec2f) -> vec2f {
    let slope = lieska_noise(p).yz;
    return 0.5 * vec2f(slope.y, -slope.x);
}

// Value noise and its slope.
fn lieska_noise(p: vec2f) -> vec3f {
    let cell = bitcast<vec2u>(vec2i(floor(p)));
    var hash = ((cell.x + vec4u(0u, 1u, 0u, 1u)) * 0x9e3779b1u) ^ ((cell.y + vec4u(0u, 0u, 1u, 1u)) * 0x85ebca77u);
    hash = (hash ^ (hash >> vec4u(15u)) ^ vec4u(0x2545f491u)) * 0x2c1b3c6du;
    hash = (hash ^ (hash >> vec4u(13u))) * 0x297a2d39u;
    let corners = vec4f(hash >> vec4u(8u)) / 8388608.0 - 1.0;

    let f = fract(p);
    let ease = f * f * f * (f * (6.0 * f - 15.0) + 10.0);
    let rows = mix(corners.xz, corners.yw, ease.x);
    let columns = mix(corners.xy, corners.zw, ease.y);
    let slope = vec2f(columns.y - columns.x, rows.y - rows.x) * 30.0 * f * f * (1.0 - f) * (1.0 - f);
    return vec3f(mix(rows.x, rows.y, ease.y), slope);
}
