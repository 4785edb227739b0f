// Uses everything that version 1 offers a flow's author.
//! fuel = "ring"

override sway = 0.4; // -1..1 A number.
override arms: u32 = 3; // 1..8 A whole number.
override follow = false; // A switch.

fn flow(p: vec2f, t: f32) -> vec2f {
    let swirl = rotate(curl_noise(p * f32(arms)), sway * TAU * noise(vec2f(t, PI * aspect())));
    return select(swirl, toward(p, pointer()), follow);
}
