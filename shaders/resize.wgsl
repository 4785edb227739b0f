// Carries the heat over to a grid of another size.

@compute @workgroup_size(8, 8)
fn resample(@builtin(global_invocation_id) id: vec3u) {
    let first = first_cell(id.xy);
    let rows = mat4x4f(old_row(first, 0), old_row(first, 1), old_row(first, 2), old_row(first, 3));
    store_block(id.xy, rows);
}

// The two ends of a row are enough for heat that burns away within a second or two.
fn old_row(first: vec2i, row: i32) -> vec4f {
    let left = old_heat(first + vec2i(0, row));
    let right = old_heat(first + vec2i(3, row));
    return mix(vec4f(left), vec4f(right), vec4f(0.0, 1.0, 2.0, 3.0) / 3.0);
}

fn old_heat(cell: vec2i) -> f32 {
    let old = vec2f(frame.old_grid);
    return heat_at(vec2u(clamp((vec2f(cell) + 0.5) * old / vec2f(frame.grid), vec2f(0.0), old - 1.0)));
}
