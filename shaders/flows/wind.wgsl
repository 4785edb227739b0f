// Leans in a gusting wind.
//
// Noise that slides along x makes each gust cross the picture.

override breeze = 0.5; // -2..2 The steady wind. Negative blows to the left.
override gusts = 0.7; // 0..2 The strength of the gusts.

fn flow(p: vec2f, t: f32) -> vec2f {
    let gust = noise(vec2f(0.9 * p.x - 1.1 * t, 0.4 * t));
    let height = p.y + 0.5;
    return vec2f((breeze + gusts * gust) * (0.4 + 2.0 * height), 1.0);
}
