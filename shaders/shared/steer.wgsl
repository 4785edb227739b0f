// Calls the user's flow, and makes whatever it returns safe and periodic.

// In units of the preset's speed.
const TOP_SPEED = 8.0;
// Where the picture wraps, the flow turns into that of the other side within this share of the width.
const SEAM = 0.15;

fn steer(p: vec2f) -> vec2f {
    // Near the end of a loop, the flow turns into what it was just before the start.
    let times = select(1u, 2u, frame.loop_blend > 0.0);
    let across = select(0.0, 0.5 * smoothstep(0.5 - SEAM, 0.5, abs(p.x) / frame.aspect), WRAP);
    var velocity = vec2f(0.0);
    for (var call = 0u; call < calls(times * select(1u, 2u, WRAP), p); call++) {
        let is_other = select(vec2(call == 1u, false), vec2(call >= 2u, (call & 1u) == 1u), WRAP);
        let shares = select(1.0 - vec2f(frame.loop_blend, across), vec2f(frame.loop_blend, across), is_other);
        let at = p - vec2f(f32(is_other.y) * sign(p.x) * frame.aspect, 0.0);
        let t = frame.time - f32(is_other.x) * frame.period;
        velocity += shares.x * shares.y * tamed(user_flow(at, t, surroundings(frame.aspect), frame.parameters[0], frame.bands, frame.spectrum));
    }
    return turned_aside(p, velocity);
}

fn tamed(velocity: vec2f) -> vec2f {
    let sane = finite(vec3f(velocity, 0.0)).xy;
    return sane * TOP_SPEED / max(length(sane), TOP_SPEED);
}

// Whether the brush or the obstacle is putting the fire out here.
fn is_doused(p: vec2f) -> bool {
    let stroke = frame.douse.zw - frame.douse.xy;
    let along = saturate(dot(p - frame.douse.xy, stroke) / max(dot(stroke, stroke), 1e-9));
    return distance(p, frame.douse.xy + along * stroke) < frame.douse_radius || is_smothered(p);
}
