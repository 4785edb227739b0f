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
        velocity += share * tamed(user_flow(p, t, surroundings(frame.aspect), frame.parameters[0]));
    }
    return velocity;
}

fn tamed(velocity: vec2f) -> vec2f {
    let sane = finite(vec3f(velocity, 0.0)).xy;
    return sane * TOP_SPEED / max(length(sane), TOP_SPEED);
}

// Whether the brush is putting the fire out here.
fn is_doused(p: vec2f) -> bool {
    let stroke = frame.douse.zw - frame.douse.xy;
    let along = saturate(dot(p - frame.douse.xy, stroke) / max(dot(stroke, stroke), 1e-9));
    return distance(p, frame.douse.xy + along * stroke) < frame.douse_radius;
}
