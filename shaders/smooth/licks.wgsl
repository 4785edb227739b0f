// Where a face stands in the fire, the first layer is in front of it. That one catches only at the face's
// upwind edges, so its flames lick across the face and burn out there. The fire behind the face sets it off.

// It catches within this distance of an edge, for flames of size 1, and where the fuel is between these in richness.
const CATCH_DEPTH = 0.075;
const CATCH_RICHNESS = vec2f(-0.7, 0.5);
// How much richer the fuel would have to be further in.
const CATCH_INSIDE = 6.0;
// Its cooling and its own eddies over the face, beside those in the open.
const LICK_COOLING = 2.2;
const LICK_EDDIES = 2.0;
// The share of its soot that is missing where it catches.
const LICK_ROOT = 0.6;
// The face is read against dim flames: they have this share of their soot at it, and recover over this distance.
const BEHIND_FACE = vec2f(0.4, 0.06);
// Its dark parts are read against a light of this strength and flicker, which comes on between these heats.
const BACKLIGHT = vec2f(2.0, 0.22);
const BACKLIGHT_ONSET = vec2f(0.02, 0.12);

fn round_a_face(usual: Layers, group: u32, p: vec2f, along: vec2f, richness: f32, in_fuel: f32, from_fuel: f32) -> Layers {
    var layers = usual;
    let away = from_fuel / (BEHIND_FACE.y * frame.flame_size);
    layers.soot *= mix(1.0, BEHIND_FACE.x, exp(-away * away));
    if group == 0u {
        let inside = fuel_at(p - along * CATCH_DEPTH * frame.flame_size);
        let catching = smoothstep(CATCH_RICHNESS.x, CATCH_RICHNESS.y, richness - CATCH_INSIDE * inside);
        layers.catching.x = catching;
        layers.cooling.x *= mix(1.0, LICK_COOLING, in_fuel);
        layers.eddy_x.x *= mix(1.0, LICK_EDDIES, in_fuel);
        layers.soot.x = mix(layers.soot.x, usual.soot.x * (1.0 - LICK_ROOT * catching), in_fuel);
    }
    return layers;
}

fn backlight(p: vec2f, uv: vec2f, warmth: f32, flicker: f32) -> f32 {
    if !BACKLIT {
        return 0.0;
    }
    let dark = textureSampleLevel(fuel, clamped, to_air(uv) / vec2f(frame.air_points), 0.0).g;
    let strength = BACKLIGHT.x * exp(BACKLIGHT.y * flicker) * smoothstep(BACKLIGHT_ONSET.x, BACKLIGHT_ONSET.y, warmth);
    return dark * sqrt(strength * within_margin(p, 1.0));
}
