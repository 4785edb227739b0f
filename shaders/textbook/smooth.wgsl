// The benchmark's baseline for the smooth rule: one cell for each texel and each invocation.

struct Uniforms {
    scroll: u32,
    time: f32,
}

@group(0) @binding(0) var heat: texture_2d<f32>;
@group(0) @binding(1) var heat_out: texture_storage_2d<rgba16float, write>;
@group(0) @binding(2) var<uniform> uniforms: Uniforms;
@group(0) @binding(3) var noise: texture_2d<f32>;
@group(0) @binding(4) var tiled: sampler;
@group(0) @binding(5) var clamped: sampler;

const DT = 1.0 / 60.0;
const RISE = 0.42;
const RADIUS = 1.0 / 900.0;

fn heat_at(at: vec2f, aspect: f32) -> f32 {
    return textureSampleLevel(heat, clamped, at / vec2f(aspect, 1.0), 0.0).r;
}

fn noise_at(at: vec2f) -> vec4f {
    return 4.0 * textureSampleLevel(noise, tiled, at, 0.0) - 2.0;
}

@compute @workgroup_size(8, 8)
fn step_heat(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(heat);
    if any(id.xy >= size) {
        return;
    }
    let t = uniforms.time;
    let aspect = f32(size.x) / f32(size.y);
    let at = (vec2f(id.xy) + 0.5) / f32(size.y);
    let swirl = noise_at(at * 0.7 + vec2f(0.0, 0.2 * t)).gb + noise_at(at * 0.7 + vec2f(0.03, 0.33) * t + 0.5).gb;
    let source = at + (vec2f(0.0, RISE) - 0.09 * swirl) * DT;
    let sum = heat_at(source + vec2f(-RADIUS, -RADIUS), aspect) + heat_at(source + vec2f(RADIUS, -RADIUS), aspect)
        + heat_at(source + vec2f(-RADIUS, RADIUS), aspect) + heat_at(source + vec2f(RADIUS, RADIUS), aspect);
    let chill = max(0.55 + 0.55 * noise_at(at + vec2f(0.0, 1.35 * RISE * t)).r, 0.06);
    let fuel = select(0.0, 255.0, at.y > 0.97);
    textureStore(heat_out, id.xy, vec4f(max(sum / 4.0 - 255.0 * 1.7 * chill * DT, fuel)));
}
