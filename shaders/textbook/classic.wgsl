// The tutorial's fire, one cell for each texel and each invocation: the place to start reading.
// It is also the benchmark's baseline, and a test holds it to the same bits as the fast step.
// Heat is a whole number from 0 to 255, and y points down.

struct Uniforms {
    // How many rows the cooling map has moved down.
    scroll: u32,
    time: f32,
}

@group(0) @binding(0) var heat: texture_2d<f32>;
@group(0) @binding(1) var heat_out: texture_storage_2d<r32float, write>;
@group(0) @binding(2) var<uniform> uniforms: Uniforms;
@group(0) @binding(3) var cooling_map: texture_2d<f32>;

const HOTTEST = 255.0;
// The line of fuel is centred, and starts this many rows above the bottom.
const LINE_SIZE = vec2i(20, 2);
const LINE_HEIGHT = 11;
const UP = vec2i(0, -1);

// 1. Fuel: the line is always as hot as can be.
fn fuelled(cell: vec2i, size: vec2i) -> f32 {
    let in_line = cell - vec2i(size.x / 2 - LINE_SIZE.x / 2, size.y - LINE_HEIGHT);
    return select(textureLoad(heat, cell, 0).r, HOTTEST, all(in_line >= vec2i(0)) && all(in_line < LINE_SIZE));
}

@compute @workgroup_size(8, 8)
fn step_heat(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2i(textureDimensions(heat));

    // 2. Shift: this cell gets the heat of the one below it. The border stays cold.
    let source = vec2i(id.xy) - UP;
    if any(source < vec2i(1, 2)) || any(source > size - 2) {
        return;
    }

    // 3. Average: the four diagonal neighbours, rounded down.
    let sum = fuelled(source + vec2i(-1, -1), size) + fuelled(source + vec2i(1, -1), size)
        + fuelled(source + vec2i(-1, 1), size) + fuelled(source + vec2i(1, 1), size);
    let mean = floor(sum / 4.0);

    // 4. Cool: subtract the scrolling map, and stop at 0.
    let row = source.y - i32(uniforms.scroll);
    let cooling = textureLoad(cooling_map, vec2i(source.x, select(row, row + size.y, row < 0)), 0).r;
    textureStore(heat_out, id.xy, vec4f(max(mean - round(HOTTEST * cooling), 0.0)));
}
