// The three sources of fuel, each from 0 to 1.

// Most of a picture has no fuel, and need not be sampled.
fn is_near_fuel(uv: vec2f, reach: vec2f) -> bool {
    let is_near_mask = all(uv + reach > frame.mask_area.xy) && all(uv - reach < frame.mask_area.zw);
    return is_near_mask || (all(uv + reach > frame.fuel_area.xy) && all(uv - reach < frame.fuel_area.zw));
}

fn scene_fuel(uv: vec2f, reading: sampler) -> f32 {
    let area = frame.mask_area;
    let in_mask = (uv - area.xy) / max(area.zw - area.xy, vec2f(1e-6));
    let is_inside = all(uv >= area.xy) && all(uv <= area.zw);
    return select(0.0, textureSampleLevel(mask, reading, in_mask, 0.0).r, is_inside);
}

fn painted_fuel(uv: vec2f, reading: sampler) -> f32 {
    return textureSampleLevel(canvas, reading, uv, 0.0).r;
}

fn hosts_fuel(uv: vec2f, reading: sampler) -> f32 {
    let texel = textureSampleLevel(host_fuel, reading, uv, 0.0);
    return saturate(brightest(texel.rgb) * texel.a);
}
