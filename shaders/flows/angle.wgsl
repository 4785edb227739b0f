// Any one direction.
//
// An override is a parameter. Its comment gives the range and the help.
//! fuel = "point"
//! fuel-size = 1.6
//! stretch = 1

override angle = 40.0; // -180..180 Degrees clockwise from straight up.

fn flow(p: vec2f, t: f32) -> vec2f {
    return rotate(vec2f(0.0, 1.0), -radians(angle));
}
