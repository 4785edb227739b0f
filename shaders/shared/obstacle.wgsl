// What flames go round, and nothing is drawn in.

override OBSTACLE = false;

// Gas starts to turn aside this far from it, in picture heights.
const BERTH = 0.07;
// How sharply the stream divides, and the share of its speed that it keeps as it turns.
const DIVIDING = 5.0;
const SLIP = 0.9;
// If it burns itself, its flames lean out from its sides: at this share of their speed, and this far.
const SPRAY = 0.8;
const SPRAY_REACH = 0.2;
// Heat this deep inside is put out.
const SMOTHERED = 0.02;

// The way out, the distance, and which way round is shorter.
fn obstacle_near(p: vec2f) -> vec4f {
    return textureSampleLevel(obstacle_map, clamped, to_fractions(p), 0.0);
}

// What heads into the obstacle slides along it instead.
fn turned_aside(p: vec2f, velocity: vec2f) -> vec2f {
    if !OBSTACLE {
        return velocity;
    }
    let near = obstacle_near(p);
    let along = vec2f(near.y, -near.x);
    let inward = max(-dot(velocity, near.xy), 0.0) * (1.0 - smoothstep(0.0, BERTH, near.z));
    let spray = frame.spray * SPRAY * length(velocity) * saturate(1.0 - near.z / SPRAY_REACH);
    let side = clamp(DIVIDING * (near.w + dot(velocity, along) / max(length(velocity), 1e-4)), -1.0, 1.0);
    let turned = velocity + inward * (near.xy + SLIP * side * along) + spray * near.xy;
    return turned * min(1.0, length(velocity) / max(length(turned), 1e-4));
}

fn is_smothered(p: vec2f) -> bool {
    return OBSTACLE && obstacle_near(p).z < -SMOTHERED;
}

// 1 outside the obstacle, and 0 inside it.
fn in_the_open(uv: vec2f) -> f32 {
    if !OBSTACLE {
        return 1.0;
    }
    let at = (uv - frame.obstacle_area.xy) / (frame.obstacle_area.zw - frame.obstacle_area.xy);
    return 1.0 - textureSampleLevel(obstacle, blocky_if_plain, at, 0.0).r * f32(all(at == saturate(at)));
}
