// Calls the user's tint, and makes whatever it returns safe and periodic.

// A tint comes in over this much heat, so that it leaves the background alone.
const TINT_ONSET = 0.06;

// `colour` is the palette's for this level.
fn tinted(colour: vec4f, level: f32, uv: vec2f) -> vec4f {
    if !HAS_SHADER {
        return colour;
    }
    var sum = vec3f(0.0);
    for (var call = 0u; call < calls(select(1u, 2u, frame.loop_blend > 0.0), uv); call++) {
        let t = frame.time - f32(call) * frame.period;
        let given = user_tint(colour.rgb, saturate(level), to_heights(uv), t, surroundings(frame.aspect), frame.parameters[2], frame.bands, frame.spectrum);
        sum += select(1.0 - frame.loop_blend, frame.loop_blend, call == 1u) * saturate(finite(given));
    }
    let changed = mix(colour.rgb, sum, saturate(level / TINT_ONSET));
    return vec4f(changed, max(colour.a, brightest(changed)));
}

fn colour_at(level: f32, uv: vec2f) -> vec4f {
    return tinted(colour_of(level), level, uv);
}

// What the cold end of the palette shows is background, and casts no light.
fn light_at(level: f32, uv: vec2f) -> vec3f {
    return max(colour_at(level, uv).rgb - colour_of(0.0).rgb, vec3f(0.0));
}
