// Spirals around the centre.
//
// A quarter turn makes "away from the centre" into "around it".
//! fuel = "ring"
//! stretch = 1
//! cooling-scale = 0.7
//! turbulence = 0.06
//! churn = 4
//! pinch = 0.01

override spin = 0.9; // -3..3 Speed around the centre. Negative is clockwise.
override spread = 0.4; // -1..1 Speed away from the centre. Negative sucks the fire in.

fn flow(p: vec2f, t: f32) -> vec2f {
    let away = -toward(p, vec2f(0.0));
    return spread * away + spin * rotate(away, PI / 2.0);
}
