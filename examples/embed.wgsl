// The host's own scene: a brick wall.

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) at: vec2f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let at = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Corner(vec4f(at, 0.0, 1.0), at);
}

@fragment
fn bricks(in: Corner) -> @location(0) vec4f {
    let row = floor(in.at.y * 7.0);
    let within = fract(vec2f(in.at.x * 5.0 + 0.5 * row, in.at.y * 7.0));
    return select(vec4f(0.008, 0.008, 0.01, 1.0), vec4f(0.03, 0.035, 0.05, 1.0), all(within > vec2f(0.03, 0.08)));
}
