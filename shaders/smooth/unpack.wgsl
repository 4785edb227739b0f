// Unpacks the layers' heat into a texture that a sampler can filter.

// One invocation turns 4×2 packed cells of four layers into a texel for each cell.
@compute @workgroup_size(8, 8)
fn unpack_layers(@builtin(global_invocation_id) id: vec3u) {
    let first = id.xy * vec2u(4u, 2u);
    let words = transposed(array(packed(id, 0u), packed(id, 1u), packed(id, 2u), packed(id, 3u)));
    store_pair(first, id.z, words[0]);
    store_pair(first + vec2u(2u, 0u), id.z, words[1]);
    store_pair(first + vec2u(0u, 1u), id.z, words[2]);
    store_pair(first + vec2u(2u, 1u), id.z, words[3]);
}

fn packed(id: vec3u, channel: u32) -> vec4u {
    let layer = min(4u * id.z + channel, frame.layers - 1u);
    return textureLoad(heat, layer_origin(layer, frame.grid) + id.xy, 0);
}

fn transposed(t: array<vec4u, 4>) -> array<vec4u, 4> {
    return array(
        vec4u(t[0].x, t[1].x, t[2].x, t[3].x),
        vec4u(t[0].y, t[1].y, t[2].y, t[3].y),
        vec4u(t[0].z, t[1].z, t[2].z, t[3].z),
        vec4u(t[0].w, t[1].w, t[2].w, t[3].w),
    );
}

// Half floats are finest near 0, so that is where the skin goes.
fn store_pair(cell: vec2u, group: u32, pair: vec4u) {
    let texel = cell + vec2u(0u, group * frame.grid.y);
    if all(cell < frame.grid) {
        textureStore(levels_out, texel, vec4f(pair & vec4u(0xffffu)) / HOTTEST - SKIN);
    }
    if all(cell + vec2u(1u, 0u) < frame.grid) {
        textureStore(levels_out, texel + vec2u(1u, 0u), vec4f(pair >> vec4u(16u)) / HOTTEST - SKIN);
    }
}
