// The haze: a small blurred picture of the heat, with the same few rows at any resolution.

// A texel's four samples are this far from its middle, each a quarter turn from the last.
const ARM = vec2f(0.6, 0.25);
// Turns their differences into a slope for each tenth of the picture's height.
const SLOPE_GAIN = 0.118;

// Stores the mean heat, and which way it rises: x right, y up, per tenth of the picture's height.
@compute @workgroup_size(8, 8)
fn gather_haze(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(haze_out);
    if any(id.xy >= size) {
        return;
    }
    let texel = 1.0 / vec2f(size);
    let uv = (vec2f(id.xy) + 0.5) * texel;
    let a = heat_near(uv + texel * -ARM);
    let b = heat_near(uv + texel * vec2f(ARM.y, -ARM.x));
    let c = heat_near(uv + texel * ARM);
    let d = heat_near(uv + texel * vec2f(-ARM.y, ARM.x));
    let slope = (c - a) * vec2f(ARM.x, -ARM.y) + (b - d) * ARM.yx;
    textureStore(haze_out, id.xy, vec4f(0.25 * (a + b + c + d), slope * SLOPE_GAIN * f32(size.y), 0.0));
}

fn heat_near(uv: vec2f) -> f32 {
    return heat_at(min(vec2u(saturate(wrapped(uv)) * vec2f(frame.grid)), frame.grid - 1u));
}
