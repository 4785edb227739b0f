// Reaches for the mouse or your finger.
//! stretch = 1.3
//! cooling-strength = 0.8

fn flow(p: vec2f, t: f32) -> vec2f {
    return toward(p, pointer());
}
