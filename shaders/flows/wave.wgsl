// Snakes from side to side.
//
// A sine of height and time is a wave that travels upwards.

override sway = 0.7; // 0..2 How far the flames lean.
override waves = 2.0; // 0..6 Waves in the picture's height.
override tempo = 0.7; // 0..3 Waves a second.

fn flow(p: vec2f, t: f32) -> vec2f {
    return vec2f(sway * sin(TAU * (waves * p.y - tempo * t)), 1.0);
}
