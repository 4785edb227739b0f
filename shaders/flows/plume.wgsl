// Narrows to one tongue, as over a candle, a torch or a campfire.
//! fuel = "line"

override taper = 2.5; // 0..12 How quickly the flame narrows.
override waver = 0.3; // 0..2 How much its tip wanders.

fn flow(p: vec2f, t: f32) -> vec2f {
    let height = p.y + 0.5;
    let draught = noise(vec2f(1.7 * t - 2.5 * p.y, 0.5)) + 0.4 * noise(vec2f(5.0 * t - 6.0 * p.y, 7.5));
    return vec2f(waver * height * draught - taper * clamp(p.x, -0.3, 0.3), 0.7 + 0.9 * height);
}
