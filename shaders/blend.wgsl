// Mixes the pictures of two fires, while one takes over from the other.

@fragment
fn show_blend(in: Corner) -> @location(0) vec4f {
    let texel = vec2u(in.uv * vec2f(textureDimensions(leaving)));
    return frame.blend.x * textureLoad(leaving, texel, 0) + frame.blend.y * textureLoad(arriving, texel, 0);
}
