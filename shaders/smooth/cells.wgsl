// How smooth heat is stored: a texel holds 4×2 cells of 16 bits, the upper row in x and y.
// An invocation works on a block of 4×4 cells, held as a matrix with one vector for each row.

const HOTTEST = 65535.0;

// The first texel of a layer in a grid of this size. Layers lie four to a row.
fn layer_origin(layer: u32, grid: vec2u) -> vec2u {
    return vec2u(layer & 3u, layer >> 2u) * ((grid + 3u) >> vec2u(2u)) * vec2u(1u, 2u);
}

fn layer_heat(cell: vec2u, layer: u32, grid: vec2u) -> f32 {
    let texel = textureLoad(heat, layer_origin(layer, grid) + (cell >> vec2u(2u, 1u)), 0);
    let row = select(texel.xy, texel.zw, (cell.y & 1u) != 0u);
    let pair = select(row.x, row.y, (cell.x & 2u) != 0u);
    return f32((pair >> (16u * (cell.x & 1u))) & 0xffffu) * (1.0 / HOTTEST);
}

// The mean of the layers.
fn heat_at(cell: vec2u) -> f32 {
    var sum = 0.0;
    for (var layer = 0u; layer < frame.layers; layer++) {
        sum += layer_heat(cell, layer, frame.grid);
    }
    return sum / f32(frame.layers);
}

// All zero if a block has no heat.
fn heat_bits(block: vec2u, layer: u32) -> vec4u {
    let upper = layer_origin(layer, frame.grid) + min(block, (frame.grid - 1u) / 4u) * vec2u(1u, 2u);
    return textureLoad(heat, upper, 0) | textureLoad(heat, upper + vec2u(0u, 1u), 0);
}

// The top left cell of the block that an invocation writes.
fn first_cell(block: vec2u) -> vec2i {
    return vec2i(4u * block);
}

fn store_block(block: vec2u, layer: u32, rows: mat4x4f) {
    let upper = layer_origin(layer, frame.grid) + block * vec2u(1u, 2u);
    if all(4u * block < frame.grid) {
        textureStore(heat_out, upper, vec4u(pack_row(rows[0]), pack_row(rows[1])));
        textureStore(heat_out, upper + vec2u(0u, 1u), vec4u(pack_row(rows[2]), pack_row(rows[3])));
    }
}

fn pack_row(row: vec4f) -> vec2u {
    // Adding 2²³ rounds a float to a whole number, and leaves that number in its low bits.
    let levels = bitcast<vec4u>(saturate(row) * HOTTEST + 8388608.0);
    return (levels.xz & vec2u(0xffffu)) | (levels.yw << vec2u(16u));
}
