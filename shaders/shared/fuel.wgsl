// The three sources of fuel, each from 0 to 1.

// The scene's fuel as it was this share of a step ago.
fn scene_fuel(place: vec2f, ago: f32, reading: sampler) -> f32 {
    let area = mix(frame.mask_area, frame.swept_area, ago);
    let uv = beside(area, place);
    let size = max(area.zw - area.xy, vec2f(1e-6));
    let in_mask = (uv - area.xy) / size;
    let is_inside = all(uv >= area.xy) && all(uv <= area.zw);
    if HAS_SHADER {
        return f32(is_inside) * shaders_fuel(in_mask, frame.aspect * size.x / size.y, frame.time - ago * frame.dt);
    }
    return select(0.0, textureSampleLevel(mask, reading, in_mask, 0.0).r, is_inside);
}

// Near the end of a loop, the fuel of just before the start takes over.
fn shaders_fuel(in_place: vec2f, aspect: f32, time: f32) -> f32 {
    let p = (in_place - 0.5) * vec2f(aspect, -1.0);
    var most = 0.0;
    for (var call = 0u; call < calls(select(1u, 2u, frame.fuel_blend > 0.0), p); call++) {
        let given = user_fuel(p, time - f32(call) * frame.period, surroundings(aspect), frame.parameters[1], frame.bands, frame.spectrum);
        let share = select(1.0 - frame.fuel_blend, frame.fuel_blend, call == 1u);
        most = max(most, saturate(2.0 * share) * saturate(finite(vec3f(given)).x));
    }
    return most;
}

// The most fuel that has passed over this place within the step, so that fast fuel leaves no gaps.
fn swept_fuel(uv: vec2f, reading: sampler) -> f32 {
    var most = 0.0;
    for (var sweep = 1u; sweep <= frame.sweeps; sweep++) {
        most = max(most, scene_fuel(uv, f32(sweep) / f32(frame.sweeps + 1u), reading));
    }
    return most;
}

fn painted_fuel(uv: vec2f, reading: sampler) -> f32 {
    return textureSampleLevel(canvas, reading, uv, 0.0).r;
}

fn hosts_fuel(uv: vec2f, reading: sampler) -> f32 {
    let texel = textureSampleLevel(host_fuel, reading, uv, 0.0);
    return saturate(brightest(texel.rgb) * texel.a);
}
