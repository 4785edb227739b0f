// Finds the part of the picture that is not dark, so that drawing can leave out the rest.

// Whether the veil's light counts too.
override VEIL = false;

// The blocks of cells in a tile. `Layout::tiles` agrees.
const TILE = vec2u(4u, 2u);
// A pixel's colour depends on heat within so many cells and coloured squares, and strips end at whole squares.
const HEAT_REACH = 4.0;
const SQUARE_REACH = 2.0;
// Strips end at these steps of the picture's height, so that many end alike.
const STEPS = 32.0;
const TEAM = 32u;

// How far up and how far down the light reaches, and then the heat, in those steps.
var<workgroup> found: array<atomic<u32>, 4>;

// It stops at the first heat, so a tile that burns costs next to nothing.
@compute @workgroup_size(8, 8)
fn find_warmth(@builtin(global_invocation_id) id: vec3u) {
    var is_warm = false;
    for (var row = 0u; !is_warm && row < TILE.y * frame.layers; row++) {
        let first = id.xy * TILE + vec2u(0u, row % TILE.y);
        let layer = row / TILE.y;
        let bits = heat_bits(first, layer) | heat_bits(first + vec2u(1u, 0u), layer)
            | heat_bits(first + vec2u(2u, 0u), layer) | heat_bits(first + vec2u(3u, 0u), layer);
        is_warm = any(bits != vec4u(0u));
    }
    if all(id.xy < textureDimensions(warm_tiles_out)) {
        textureStore(warm_tiles_out, id.xy, vec4f(f32(is_warm)));
    }
}

// A workgroup measures one upright strip of the picture.
@compute @workgroup_size(1, TEAM)
fn measure_strips(@builtin(global_invocation_id) id: vec3u) {
    let sides = (f32(id.x) + vec2f(0.0, 1.0)) / f32(textureDimensions(strips_out).x);
    let grid = vec2f(frame.grid);
    let squares = SQUARE_REACH / ceil(frame.shown);
    let hot = extent(warm_tiles, vec2f(4u * TILE) / grid, HEAT_REACH / grid + squares, sides, id.y);
    var lit = hot;
    if VEIL {
        let texel = 1.0 / vec2f(textureDimensions(veil));
        lit = max(lit, extent(veil, texel, 0.5 * texel + squares, sides, id.y));
    }
    let whole = vec4u(ceil(STEPS * vec4f(lit, hot)));
    for (var end = 0u; end < 4u; end++) {
        atomicMax(&found[end], whole[end]);
    }
    workgroupBarrier();
    if id.y == 0u {
        let far = vec4f(vec4u(atomicLoad(&found[0]), atomicLoad(&found[1]), atomicLoad(&found[2]), atomicLoad(&found[3]))) / STEPS;
        // What is empty lies at the bottom of what is around it.
        let heat_ends = select(far.yy, vec2f(1.0 - far.z, far.w), far.w > 0.0);
        textureStore(strips_out, id.xy, vec4f(min(1.0 - far.x, far.y), heat_ends, far.y));
    }
}

// How far up and how far down a picture's marks reach between these sides, in one worker's rows.
fn extent(marks: texture_2d<f32>, texel: vec2f, reach: vec2f, sides: vec2f, worker: u32) -> vec2f {
    let size = textureDimensions(marks);
    let columns = vec2i(floor((sides + vec2f(-reach.x, reach.x)) / texel.x));
    var ends = vec2f(0.0);
    for (var row = worker; row < size.y; row += TEAM) {
        var most = vec4f(0.0);
        for (var column = columns.x; column <= columns.y; column++) {
            let x = select(f32(column), floor(fract((f32(column) + 0.5) * texel.x) / texel.x), WRAP);
            most = max(most, textureLoad(marks, vec2u(u32(clamp(x, 0.0, f32(size.x - 1u))), row), 0));
        }
        if any(most > vec4f(0.0)) {
            ends = max(ends, saturate(vec2f(1.0 - f32(row) * texel.y, f32(row + 1u) * texel.y) + reach.y));
        }
    }
    return ends;
}
