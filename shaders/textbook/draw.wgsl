// The benchmark's baseline for drawing: load the heat, and sample the palette.

@group(0) @binding(0) var heat: texture_2d<f32>;
@group(0) @binding(1) var palette: texture_2d<f32>;
@group(0) @binding(2) var clamped: sampler;

@vertex
fn whole_picture(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 2.0 - 1.0, f32(index & 2u) - 1.0, 0.0, 1.0);
}

@fragment
fn flames(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let level = textureLoad(heat, vec2i(pixel.xy), 0).r;
    return textureSampleLevel(palette, clamped, vec2f((level + 0.5) / 256.0, 0.5), 0.0);
}
