// The glow, which is made from the haze, and the veil that adds smoke and the blue root to it.
// Both have the same few rows at any resolution.

// Samples to either side of a texel in each blur.
const TAPS = 5;
// Light through smoke takes a cooler, deeper colour than the flame that casts it.
const GLOW_HEAT = 0.55;
// Sheets are see-through, and cast at most this share of the light of a painted fire.
const SHEET_GLOW = 0.5;
// They cast it from this much further along the palette, and dimmer to match. Deep red would be a pink haze over white.
const SHEET_HUE = 1.85;
// The glow fades out over this many margins.
const GLOW_MARGINS = 2.5;
// Smoke in the dark, in linear light, and its share of the glow from this far below it.
const SMOKE_COLOUR = vec3f(0.022, 0.021, 0.021);
const UNDERLIGHT = 0.35;
const UNDERLIGHT_DROP = 0.1;
// The blue root in linear light, how far it reaches in roots, and the heat at which it is brightest.
const BLUE = vec3f(0.015, 0.06, 0.4);
const BLUE_REACH = 0.6;
const BLUE_HEAT = 0.35;
const BLUE_WIDTH = 0.15;

@compute @workgroup_size(8, 8)
fn light_up(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(haze)) {
        let uv = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(haze));
        var warmth = textureLoad(haze, id.xy, 0).x;
        if frame.layers > 1u {
            // Sheets cast as much light as they are sooty.
            let root = from_stack(soot, frame.air_points, 0u, to_air(uv));
            warmth = saturate(smoothstep(0.5 * SKIN, 1.4 * SKIN, warmth) * dot(root, root) * frame.brightness) * SHEET_GLOW;
        }
        let hue = select(1.0, SHEET_HUE, frame.layers > 1u);
        let colour = light_at(GLOW_HEAT * hue * sqrt(warmth), uv) / hue;
        textureStore(light_out, id.xy, vec4f(colour * colour * sqrt(warmth), 0.0));
    }
}

@compute @workgroup_size(8, 8)
fn blur_across(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(light)) {
        textureStore(half_glow_out, id.xy, vec4f(blurred(light, id.xy, vec2f(1.0, 0.0)), 0.0));
    }
}

// Stores the root of the light, which spends the 8 bits where the eye needs them.
@compute @workgroup_size(8, 8)
fn blur_down(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(half_glow);
    if all(id.xy < size) {
        // The outermost texels stand for the picture's very edge.
        let fade = within_margin(to_heights(vec2f(id.xy) / vec2f(max(size - 1u, vec2u(1u)))), GLOW_MARGINS);
        textureStore(glow_out, id.xy, vec4f(sqrt(blurred(half_glow, id.xy, vec2f(0.0, 1.0))) * fade, 0.0));
    }
}

@compute @workgroup_size(8, 8)
fn weave_veil(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(veil_out);
    if any(id.xy >= size) {
        return;
    }
    let uv = (vec2f(id.xy) + 0.5) / vec2f(size);
    let root = textureSampleLevel(glow, clamped, uv, 0.0).rgb;
    let inside = within_margin(to_heights(uv), GLOW_MARGINS);

    let cover = (1.0 - exp(-frame.smoke * textureLoad(smoke, id.xy, 0).x)) * inside;
    let below = textureSampleLevel(glow, clamped, uv + vec2f(0.0, UNDERLIGHT_DROP * frame.flame_size), 0.0).rgb;
    let smoky = cover * (SMOKE_COLOUR + UNDERLIGHT * below * below);

    let young = exp(-textureSampleLevel(reach, clamped, uv, 0.0).x / (BLUE_REACH * frame.root + 1e-4));
    let depth = (layer_heat(vec2u(uv * vec2f(frame.grid)), 0u, frame.grid) - BLUE_HEAT) / BLUE_WIDTH;
    let blue = BLUE * frame.blue * young * young * smoothstep(-1.0, 0.0, depth) / (1.0 + max(depth, 0.0) * depth);

    let lit = frame.glow * root * root + smoky + blue;
    textureStore(veil_out, id.xy, vec4f(sqrt(lit) * VEIL_GAIN, cover));
}

// A sharp peak with long tails: a halo close to the flames, and a faint light far from them.
fn blurred(picture: texture_2d<f32>, texel: vec2u, axis: vec2f) -> vec3f {
    let size = vec2f(textureDimensions(picture));
    var sum = vec4f(0.0);
    for (var tap = -TAPS; tap <= TAPS; tap++) {
        // All but the middle sample fall between two texels, and so read both.
        let at = 2.0 * f32(tap) - 0.5 * sign(f32(tap));
        let near = 1.0 - abs(at) / f32(2 * TAPS + 2);
        let weight = near * near * near * select(2.0, 1.0, tap == 0);
        let uv = (vec2f(texel) + 0.5 + axis * at) / size;
        sum += weight * vec4f(textureSampleLevel(picture, clamped, uv, 0.0).rgb, 1.0);
    }
    return sum.rgb / sum.a;
}
