// A hue for each flame, as from salts thrown in the fire.
//
// Noise that is tall and narrow, and rises, stays with one tongue of flame.

override flames = 8.0; // 1..16 Hues across a picture's height.

fn tint(colour: vec3f, heat: f32, p: vec2f, t: f32) -> vec3f {
    let salt = noise(vec2f(flames * p.x, 0.8 * (p.y - t)));
    // Swapping the channels of orange gives copper's green and potassium's violet.
    let other = select(colour.gbr, mix(colour.brg, colour.ggb, 0.25), salt > 0.0);
    return mix(colour, other, smoothstep(0.1, 0.4, abs(salt)));
}
