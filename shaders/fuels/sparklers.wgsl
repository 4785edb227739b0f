// Sparklers that orbit the centre.
//
// The result is how much fuel there is at p, from 0 to 1. looping() keeps an exported loop whole.
//! flame-size = 0.5
//! root = 0
//! puffs = 0
//! sparks = 900
//! brightness = 2

override count = 3; // 1..8 How many there are.
override orbit = 0.25; // 0..0.5 How far from the centre they are.
override turns = 0.5; // -3..3 Turns a second.

fn fuel(p: vec2f, t: f32) -> f32 {
    var nearest = 1.0;
    for (var i = 0; i < count; i++) {
        let angle = TAU * (looping(turns) * t + f32(i) / f32(count));
        nearest = min(nearest, distance(p, rotate(vec2f(orbit, 0.0), angle)));
    }
    return 1.0 - smoothstep(0.02, 0.035, nearest);
}
