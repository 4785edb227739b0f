// Straight up, as in the tutorial.
//
// p is in picture heights from the centre, x right and y up. t is in seconds.
// The result is a velocity, in units of the preset's speed.

fn flow(p: vec2f, t: f32) -> vec2f {
    return vec2f(0.0, 1.0);
}
