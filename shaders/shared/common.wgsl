// Coordinates, random numbers and colour, for every pass.
// `uv` is in fractions of the picture, y down. `p` is in picture heights from the centre, y up.

// Whether the user gave the shader that this pass calls. If not, an empty one stands in.
override HAS_SHADER = false;
// Whether the left and right edges join.
override WRAP = false;
// Whether the first layer is in front of a face, and whether that face may be dark, and need light behind it.
override LICKING = false;
override BACKLIT = false;

// What the helpers of a user's shader need, in a picture of this aspect.
fn surroundings(aspect: f32) -> vec4f {
    return vec4f(frame.pointer, aspect, frame.period);
}

// How often a loop calls a user's shader. The comparison is never true. With a count that followed from the
// uniform alone, Mesa's software driver would compile the pass again at every step, and keep each copy.
fn calls(count: u32, p: vec2f) -> u32 {
    return count + u32(p.x > 1e9);
}

// What a user's shader returned, with NaN as 0. Compilers may assume that no float is NaN, so the test is on the bits.
fn finite(values: vec3f) -> vec3f {
    let bits = bitcast<vec3u>(values);
    let is_nan = (bits & vec3u(0x7fffffffu)) > vec3u(0x7f800000u);
    return clamp(bitcast<vec3f>(select(bits, vec3u(0u), is_nan)), vec3f(-1e9), vec3f(1e9));
}

fn to_heights(uv: vec2f) -> vec2f {
    return (uv - 0.5) * vec2f(frame.aspect, -1.0);
}

fn to_fractions(p: vec2f) -> vec2f {
    return p / vec2f(frame.aspect, -1.0) + 0.5;
}

// The same place, within the picture's width if that wraps.
fn wrapped(uv: vec2f) -> vec2f {
    return vec2f(select(uv.x, fract(uv.x), WRAP), uv.y);
}

// The same place, as near to the middle of an area as wrapping takes it.
fn beside(area: vec4f, uv: vec2f) -> vec2f {
    return uv - vec2f(select(0.0, round(uv.x - 0.5 * (area.x + area.z)), WRAP), 0.0);
}

// How far inside the left or right edge, and the top or bottom edge, a point is.
fn inset(p: vec2f) -> vec2f {
    return 0.5 * vec2f(frame.aspect, 1.0) - abs(p) + vec2f(select(0.0, 100.0, WRAP), 0.0);
}

// 0 at the picture's edge and 1 from so many margins inside it. Without a margin, 1 everywhere.
fn within_margin(p: vec2f, margins: f32) -> f32 {
    let inside = smoothstep(vec2f(0.0), vec2f(1.0), inset(p) / max(margins * frame.margin, 1e-4));
    return select(1.0, inside.x * inside.y, frame.margin > 0.0);
}

// Most of a picture has no fuel, and need not be sampled.
fn is_near_fuel(uv: vec2f, reach: vec2f) -> bool {
    let first = min(frame.mask_area.xy, frame.swept_area.xy);
    let is_near_mask = all(uv + reach > first) && all(uv - reach < max(frame.mask_area.zw, frame.swept_area.zw));
    return is_near_mask || WRAP || frame.face == FACE_CURTAIN || (all(uv + reach > frame.fuel_area.xy) && all(uv - reach < frame.fuel_area.zw));
}

// Three numbers from 0 to 1, by the PCG hash of Jarzynski and Olano.
fn random(a: u32, b: u32) -> vec3f {
    var v = vec3u(a, b, frame.seed) * 1664525u + 1013904223u;
    v += v.yzx * v.zxy;
    v ^= v >> vec3u(16u);
    v += v.yzx * v.zxy;
    v ^= v >> vec3u(13u);
    return vec3f((v * 747796405u) >> vec3u(8u)) / 16777216.0;
}

// The palette's colour for heat from 0 to 1, blended between entries. Two loads read half the
// texels that a sampler would, and blend with more than its 8 bits.
fn colour_of(level: f32) -> vec4f {
    let at = saturate(level) * 254.999;
    return mix(textureLoad(palette, vec2i(i32(at), 0), 0), textureLoad(palette, vec2i(i32(at) + 1, 0), 0), fract(at));
}

fn brightest(colour: vec3f) -> f32 {
    return max(colour.r, max(colour.g, colour.b));
}

// The heat at which a layer's sheet of flame lies.
const SKIN = 0.4;
// Its light starts this many rims' widths outside it.
const RIM_OUTSIDE = 1.0;
// What `soot` and `shine` hold at their most, and the gain that spends `veil`'s 8 bits on dim light.
const MOST_SOOT = 4.0;
const MOST_SHINE = 9.0;
const VEIL_GAIN = 1.5;
// The second four layers draw their noise from this much further across the tiles.
const GROUP_STRIDE = vec2f(0.7549, 0.5698);

// What stretches a tile of noise.
fn shape() -> vec2f {
    return vec2f(sqrt(frame.stretch), inverseSqrt(frame.stretch));
}

// 1 for each of a group's four channels that holds a layer, and 0 for the rest.
fn layers_in(group: u32) -> vec4f {
    return vec4f(4u * group + vec4u(0u, 1u, 2u, 3u) < vec4u(frame.layers));
}

// Samples one of the pictures of `size` that lie one below another, at a place given in texels.
fn from_stack(stack: texture_2d<f32>, size: vec2u, index: u32, at: vec2f) -> vec4f {
    let within = vec2f(at.x, clamp(at.y, 0.5, f32(size.y) - 0.5) + f32(index * size.y));
    return textureSampleLevel(stack, clamped, within / vec2f(textureDimensions(stack)), 0.0);
}

// Where a place lies among the air points, in texels.
fn to_air(uv: vec2f) -> vec2f {
    return wrapped(uv) * vec2f(frame.grid) / f32(frame.air_spacing) + 0.5;
}

// The velocity that all layers share, in picture heights a second.
fn wind_at(uv: vec2f) -> vec2f {
    return textureSampleLevel(wind, clamped, to_air(uv) / vec2f(frame.air_points), 0.0).xy;
}

// The face's own colour at a place in the picture, premultiplied.
fn face_at(uv: vec2f) -> vec4f {
    let in_face = (beside(frame.face_area, uv) - frame.face_area.xy) / (frame.face_area.zw - frame.face_area.xy);
    return select(vec4f(0.0), textureSampleLevel(face, blocky_if_plain, in_face, 0.0), all(in_face == saturate(in_face)));
}
