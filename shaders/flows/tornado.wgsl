// Winds up into a swaying column.
//
// Flows add up: a rise, a pull towards the column, and a wave that looks like a twist.
//! fuel = "line"
//! cooling-strength = 0.75
//! turbulence = 0.07
//! flame-size = 2
//! puffs = 0
//! root = 0.03
//! surge = 4

override pull = 4.0; // 0..10 How hard the column draws the flames in.
override twist = 0.9; // 0..2 How tightly it winds.

fn flow(p: vec2f, t: f32) -> vec2f {
    let height = p.y + 0.5;
    let off_axis = p.x - 0.15 * height * sin(1.3 * t + 2.0 * height);
    // The pull turns into a push higher up, which opens the funnel.
    let inward = -pull * off_axis * (1.0 - 2.4 * height);
    let winding = twist * sin(22.0 * p.y - 9.0 * t + 14.0 * off_axis);
    return vec2f(clamp(inward, -2.0, 2.0) + winding * min(3.0 * height, 1.0), 0.7 + 1.3 * height);
}
