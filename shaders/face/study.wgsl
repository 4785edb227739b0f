// What the light on a face needs to know of its shape. It runs only when the face, its size or the flames' size changes.

// The face is sampled in three discs. The first has this radius, and at least so many coloured squares.
const BEVEL = 0.004;
const BEVEL_SQUARES = 1.2;
// The radii of the others, for flames of size 1.
const SHORE = 0.04;
const SURROUNDS = 0.12;
// Samples in the small disc and in a large one.
const TAPS = vec2i(12, 48);
const GOLDEN_ANGLE = 2.39996;
// Lettering has to stay legible. Between these shares of open air, a stroke is spared its bright edge,
// and the flames in front of it, by these shares.
const THIN = vec2f(0.5, 0.72);
const SPARSE = vec2f(0.22, 0.55);
const MERCY = vec2f(0.95, 0.86);

// Embers: tiles of coarse noise and of fine, and how thin their cracks are.
const EMBER_TILES = vec2f(2.7, 8.3);
const CRACK_THINNESS = 4.0;
// Their light all over, in the cracks and near the edge, and the most that a texel holds.
const EMBER_LIGHT = vec3f(0.36, 0.55, 1.0);
const MOST_EMBER = 4.0;
// They are at their hottest from this share of open air.
const AIRY = 0.36;
// A dark crust outlines them, to be read on white. It is whole from this share, and dims a thin stroke and
// a thick one by these powers of e. A steeper ramp would show the squares as stairs.
const CRUSTED = 0.42;
const CRUST = vec2f(1.25, 2.2);

// How much of each coloured square it covers. Samples of the face itself would cross its edges in steps.
@fragment
fn find_cover(in: Corner) -> @location(0) vec4f {
    let square = vec2f(dpdx(in.uv.x), dpdy(in.uv.y));
    // A filtered sample reads two pixels each way.
    let side = min(u32(0.5 * square.y * f32(textureDimensions(face).y) + 0.9), MOST_SAMPLES);
    var sum = 0.0;
    for (var index = 0u; index < side * side; index++) {
        sum += textureSampleLevel(face, blocky_if_plain, in.uv + spread(index, side) * square, 0.0).a;
    }
    return vec4f(sum / f32(side * side));
}

// The large discs vary slowly, so a small picture holds them.
@fragment
fn find_openness(in: Corner) -> @location(0) vec4f {
    return vec4f(open_near(in.uv, SHORE * frame.flame_size, TAPS.y), open_near(in.uv, SURROUNDS * frame.flame_size, TAPS.y));
}

// Stores its bright edge, the root of its embers' light, the share of the flames that may lie over it, and its undersides.
@fragment
fn study_face(in: Corner) -> @location(0) vec4f {
    let bevel = open_near(in.uv, max(BEVEL, BEVEL_SQUARES / frame.shown.y), TAPS.x);
    let open = textureSampleLevel(face_openness, blocky_if_plain, in.uv, 0.0);
    let kept = 1.0 - MERCY * smoothstep(vec2f(THIN.x, SPARSE.x), vec2f(THIN.y, SPARSE.y), open.xz);
    let crust = saturate(bevel.x / CRUSTED) * mix(CRUST.x, CRUST.y, kept.x);
    let ember = exp(-crust) * embers((in.uv - 0.5) * face_size() * inverseSqrt(length(face_size())), open.x);
    return vec4f(saturate(2.0 * bevel.x + bevel.y) * kept.x, sqrt(ember / MOST_EMBER), kept.y, open.y);
}

// Like a coal, it is hottest where the air gets at it: along its edges and in its cracks.
fn embers(at: vec2f, open: f32) -> f32 {
    let coarse = 8.0 * textureSampleLevel(patches, tiled, at * EMBER_TILES.x, 0.0) - 4.0;
    let fine = 8.0 * textureSampleLevel(patches, tiled, at * EMBER_TILES.y + 0.02 * coarse.zw, 0.0) - 4.0;
    let cracks = exp(-CRACK_THINNESS * abs(coarse.x + 0.3 * fine.y));
    return dot(EMBER_LIGHT, vec3f(1.0, cracks, saturate(open / AIRY) * exp(0.3 * coarse.y + 0.1 * fine.x)));
}

// The share of a disc that is open air, and how much of that lies below.
fn open_near(in_face: vec2f, radius: f32, taps: i32) -> vec2f {
    var open = vec2f(0.0);
    for (var tap = 0; tap < taps; tap++) {
        // A sunflower's seeds cover a disc evenly.
        let angle = GOLDEN_ANGLE * f32(tap);
        let offset = vec2f(cos(angle), sin(angle)) * sqrt((f32(tap) + 0.5) / f32(taps));
        let at = in_face + offset * radius / face_size();
        let clear = 1.0 - textureSampleLevel(face_cover, blocky_if_plain, at, 0.0).r * f32(all(at == saturate(at)));
        open += clear * vec2f(1.0, 4.0 * max(offset.y, 0.0));
    }
    return saturate(open / f32(taps));
}

// In picture heights.
fn face_size() -> vec2f {
    return vec2f(frame.aspect, 1.0) * (frame.face_area.zw - frame.face_area.xy);
}
