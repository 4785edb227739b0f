// A Rubens tube: a row of jets, each as tall as its pitch is loud.
//
// The bass is at the left. Without sound, a standing wave swells and sinks along the row.
//! dance = 0
//! flame-size = 0.75
//! root = 0.02
//! puffs = 0
//! cooling-strength = 1.7
//! cooling-contrast = 0.5
//! flicker = 0.3
//! turbulence = 0.07
//! pinch = 0.02
//! stretch = 3.5
//! sparks = 0
//! glow = 0.8

override jets = 32.0; // 8..96 How many there are.
override reach = 0.45; // 0..0.9 The height of the loudest.

const BASE = -0.4;

fn fuel(p: vec2f, t: f32) -> f32 {
    let width = 0.9 * aspect();
    let along = round(jets) * (p.x / width + 0.5);
    let pitch = (floor(along) + 0.5) / round(jets);
    let idle = 0.5 - 0.5 * cos(3.0 * TAU * pitch) * cos(TAU * looping(0.25) * t);
    let height = 0.015 + max(reach * spectrum(pitch), 0.12 * idle * (1.0 - saturate(8.0 * level())));
    let up = (p.y - BASE) / height;
    let across = abs(fract(along) - 0.5) / (0.4 - 0.25 * saturate(up));
    return f32(abs(p.x) < 0.5 * width && up > 0.0 && up < 1.0) * (1.0 - smoothstep(0.6, 1.0, across));
}
