// The outline of a beating heart.
//
// Fuel along a curve is fuel wherever the distance to that curve is small.
//! flame-size = 0.5
//! root = 0.01
//! puffs = 0
//! cooling-strength = 2.4
//! brightness = 1.6

override beats = 1.0; // 0..3 Beats a second.

fn fuel(p: vec2f, t: f32) -> f32 {
    let size = 0.26 + 0.03 * pow(0.5 + 0.5 * sin(TAU * looping(beats) * t), 4.0);
    // A circle, with its two sides lifted.
    let bent = vec2f(p.x, 1.2 * p.y + 0.18 - 0.4 * sqrt(abs(p.x)));
    return 1.0 - smoothstep(0.01, 0.022, abs(length(bent) - size));
}
