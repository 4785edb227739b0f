// Falls from the ceiling.
//
// A line that starts with //! suggests a setting. It gives way to the preset and the command line.
//! fuel = "ceiling"

fn flow(p: vec2f, t: f32) -> vec2f {
    return vec2f(0.0, -1.0);
}
