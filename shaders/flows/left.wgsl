// Blows in from the right wall.
//
// Flames that lie on their side look best with wide eddies.
//! fuel = "right"
//! stretch = 0.5

fn flow(p: vec2f, t: f32) -> vec2f {
    return vec2f(-1.3, 0.0);
}
