// Closes in on the centre from a frame.
//! fuel = "frame"
//! fuel-size = 1.15
//! stretch = 1
//! cooling-strength = 1.3
//! turbulence = 0.06

fn flow(p: vec2f, t: f32) -> vec2f {
    // Dividing by the aspect sends the heat straight in from the long sides too.
    return 0.7 * toward(p / vec2f(aspect(), 1.0), vec2f(0.0));
}
