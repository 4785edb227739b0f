// How classic heat is stored: a texel holds 4×4 cells of 8 bits, one word for each row.
// The second texture's texels start two cells further left and up than the first's. Everything
// within two cells of a texel in one texture then lies in just 2×2 texels of the other.

fn stagger(side: u32) -> i32 {
    return 2 * i32(side);
}

fn heat_at(cell: vec2u) -> f32 {
    let at = cell + u32(stagger(frame.side));
    let texel = textureLoad(heat, at >> vec2u(2u), 0);
    let rows = select(texel.xy, texel.zw, (at.y & 2u) != 0u);
    let row = select(rows.x, rows.y, (at.y & 1u) != 0u);
    return f32((row >> (8u * (at.x & 3u))) & 0xffu) * (1.0 / 255.0);
}

// The classic rule has one layer.
fn layer_heat(cell: vec2u, layer: u32, grid: vec2u) -> f32 {
    return heat_at(cell);
}

// All zero if a block has no heat.
fn heat_bits(block: vec2u, layer: u32) -> vec4u {
    return textureLoad(heat, min(block, (frame.grid + 1u) / 4u), 0);
}

// The top left cell of the block that an invocation writes.
fn first_cell(block: vec2u) -> vec2i {
    return vec2i(4u * block) - stagger(1u - frame.side);
}

fn store_block(block: vec2u, layer: u32, rows: mat4x4f) {
    store_packed(block, vec4u(pack4x8unorm(rows[0]), pack4x8unorm(rows[1]), pack4x8unorm(rows[2]), pack4x8unorm(rows[3])));
}

fn store_packed(block: vec2u, cells: vec4u) {
    if all(block < textureDimensions(heat_out)) {
        textureStore(heat_out, block, cells);
    }
}

// Fills a block cell by cell. Each is shifted in from the end, since FXC cannot write to an index.
fn with_next_cell(cells: vec4u, level: u32) -> vec4u {
    return (cells >> vec4u(8u)) | (vec4u(cells.yzw, level) << vec4u(24u));
}
