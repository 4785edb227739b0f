// Calls the user's flow, and makes whatever it returns safe and periodic.

// In units of the preset's speed.
const TOP_SPEED = 8.0;

fn steer(p: vec2f) -> vec2f {
    // Near the end of a loop, the flow turns into what it was just before the start.
    let calls = select(1u, 2u, frame.loop_blend > 0.0);
    var velocity = vec2f(0.0);
    for (var call = 0u; call < calls; call++) {
        let t = frame.time - f32(call) * frame.period;
        let share = select(1.0 - frame.loop_blend, frame.loop_blend, call == 1u);
        velocity += share * tamed(user_flow(p, t, frame.pointer, frame.aspect, frame.parameters));
    }
    return velocity;
}

fn tamed(velocity: vec2f) -> vec2f {
    // Compilers may assume that no float is NaN, so the test is on the bits.
    let bits = bitcast<vec2u>(velocity);
    let is_nan = (bits & vec2u(0x7fffffffu)) > vec2u(0x7f800000u);
    let finite = clamp(bitcast<vec2f>(select(bits, vec2u(0u), is_nan)), vec2f(-1e9), vec2f(1e9));
    return finite * TOP_SPEED / max(length(finite), TOP_SPEED);
}

// Whether the brush is putting the fire out here.
fn is_doused(p: vec2f) -> bool {
    let stroke = frame.douse.zw - frame.douse.xy;
    let along = saturate(dot(p - frame.douse.xy, stroke) / max(dot(stroke, stroke), 1e-9));
    return distance(p, frame.douse.xy + along * stroke) < frame.douse_radius;
}
