// Carries the heat over to a grid of another size, or with another number of layers.

@compute @workgroup_size(8, 8)
fn resample(@builtin(global_invocation_id) id: vec3u) {
    let at = vec3i(first_cell(id.xy), i32(id.z % frame.old_layers));
    store_block(id.xy, id.z, mat4x4f(old_row(at, 0), old_row(at, 1), old_row(at, 2), old_row(at, 3)));
}

// The two ends of a row are enough for heat that burns away within a second or two.
fn old_row(first: vec3i, row: i32) -> vec4f {
    let left = old_heat(first.xy + vec2i(0, row), u32(first.z));
    let right = old_heat(first.xy + vec2i(3, row), u32(first.z));
    return mix(vec4f(left), vec4f(right), vec4f(0.0, 1.0, 2.0, 3.0) / 3.0);
}

fn old_heat(cell: vec2i, layer: u32) -> f32 {
    let old = vec2f(frame.old_grid);
    let at = clamp((vec2f(cell) + 0.5) * old / vec2f(frame.grid), vec2f(0.0), old - 1.0);
    return layer_heat(vec2u(at), layer, frame.old_grid);
}
