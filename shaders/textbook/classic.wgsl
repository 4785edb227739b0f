// The benchmark's baseline for the classic rule: one cell for each texel and each invocation.

struct Uniforms {
    scroll: u32,
    time: f32,
}

@group(0) @binding(0) var heat: texture_2d<f32>;
@group(0) @binding(1) var heat_out: texture_storage_2d<r32float, write>;
@group(0) @binding(2) var<uniform> uniforms: Uniforms;
@group(0) @binding(3) var cooling_map: texture_2d<f32>;

fn fuelled(cell: vec2i, size: vec2i) -> f32 {
    let in_line = cell - vec2i(size.x / 2 - 10, size.y - 11);
    return select(textureLoad(heat, cell, 0).r, 255.0, all(in_line >= vec2i(0)) && all(in_line < vec2i(20, 2)));
}

@compute @workgroup_size(8, 8)
fn step_heat(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2i(textureDimensions(heat));
    let cell = vec2i(id.xy) + vec2i(0, 1);
    if any(cell < vec2i(1, 2)) || any(cell > size - 2) {
        return;
    }
    let sum = fuelled(cell + vec2i(-1, -1), size) + fuelled(cell + vec2i(1, -1), size)
        + fuelled(cell + vec2i(-1, 1), size) + fuelled(cell + vec2i(1, 1), size);
    let row = cell.y - i32(uniforms.scroll);
    let cooling = textureLoad(cooling_map, vec2i(cell.x, select(row, row + size.y, row < 0)), 0).r;
    textureStore(heat_out, id.xy, vec4f(max(floor(sum / 4.0) - round(255.0 * cooling), 0.0)));
}
