// Bursts from the centre, like a sun.
//! fuel = "point"
//! fuel-size = 2
//! flicker = 0.5
//! stretch = 1
//! cooling-strength = 1.9
//! cooling-scale = 0.45
//! churn = 7
//! turbulence = 0.06

fn flow(p: vec2f, t: f32) -> vec2f {
    return -0.7 * toward(p, vec2f(0.0));
}
