// Mixes the pictures of two fires, while one takes over from the other.

struct Place {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn both_pictures(@builtin(vertex_index) index: u32) -> Place {
    let uv = vec2f(vec2u(index & 1u, index >> 1u));
    return Place(vec4f((2.0 * uv - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0), uv);
}

@fragment
fn show_blend(in: Place) -> @location(0) vec4f {
    let texel = vec2u(in.uv * vec2f(textureDimensions(leaving)));
    return frame.blend.x * textureLoad(leaving, texel, 0) + frame.blend.y * textureLoad(arriving, texel, 0);
}
