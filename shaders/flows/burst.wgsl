// Blasts outwards, and rises. Keyframes on `blast` make an explosion.
//! fuel = "point"
//! stretch = 1

override blast = 0.6; // 0..4 Speed away from the fuel.
override rise = 0.5; // 0..2 Speed upwards.

fn flow(p: vec2f, t: f32) -> vec2f {
    let away = -toward(p, vec2f(0.0, -0.1));
    // Some directions are faster than others, which breaks the ball into lobes.
    return blast * away * (1.0 + 0.45 * noise(2.2 * away + 7.0)) + vec2f(0.0, rise);
}
