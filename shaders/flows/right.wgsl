// Blows in from the left wall.
//
// A velocity longer than 1 is faster than the preset's speed, so the flames reach further.
//! fuel = "left"
//! stretch = 0.5

fn flow(p: vec2f, t: f32) -> vec2f {
    return vec2f(1.3, 0.0);
}
