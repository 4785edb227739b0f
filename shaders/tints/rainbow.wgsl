// Every hue in turn, drifting across the picture.
//
// A tint gets the palette's colour and the heat from 0 to 1, and returns the colour to show.

override drift = 0.25; // -2..2 Rounds of the hues in a second.

fn tint(colour: vec3f, heat: f32, p: vec2f, t: f32) -> vec3f {
    let hue = 0.5 + 0.5 * cos(TAU * (p.x / aspect() - looping(drift) * t + vec3f(0.0, 0.33, 0.67)));
    // The weakest channel is how white the colour was, and the strongest how bright.
    return mix(vec3f(min(colour.r, colour.b)), vec3f(max(colour.r, colour.b)), hue / max(hue.r, max(hue.g, hue.b)));
}
