// What the fronts do to a face: it appears white-hot, and later browns, chars, glows and is eaten away.

// What brown leaves of each channel.
const BROWN = vec3f(0.62, 0.36, 0.14);
const ASH = vec3f(0.05, 0.04, 0.035);
// Shares of the charred band: where it is wholly black, and where it is wholly brown.
const BLACK_UNTIL = 0.3;
const BROWN_UNTIL = 0.6;
// The width and the heat of the glowing edge, and the same for the embers behind it.
const EMBER_LINE = vec2f(0.022, 1.1);
const EMBERS = vec2f(0.06, 0.7);

// 1 on the side of a front where the face is whole, with an edge one pixel wide.
fn inside_front(depth: f32) -> f32 {
    return saturate(depth / min(2.0 * frame.pixel, KINDLED));
}

fn kindled(colour: vec3f, uv: vec2f, fronts: Fronts) -> vec3f {
    let fresh = saturate(1.0 - fronts.since_lit / KINDLED);
    let glowing = select(colour_at(0.45 + 0.6 * fresh, uv), entry_for(1.0), PLAIN).rgb;
    return mix(colour, glowing, select(smoothstep(0.0, 0.7, fresh), step(0.7, fresh), PLAIN));
}

fn scorched(colour: vec3f, uv: vec2f, fronts: Fronts) -> vec3f {
    let left = fronts.until_burnt / CHARRED;
    let uneven = saturate(left + 0.25 * fronts.grain * left * saturate(1.0 - left));
    let browned = colour * mix(BROWN, vec3f(1.0), smoothstep(BROWN_UNTIL - 0.15, 1.0, uneven));
    let charred = mix(ASH, browned, smoothstep(BLACK_UNTIL, BROWN_UNTIL + 0.1, uneven));

    let breathing = 0.85 + 0.2 * textureSampleLevel(haze, clamped, uv, 0.0).x / SKIN;
    let line = EMBER_LINE.y * saturate(1.0 - fronts.until_burnt / (EMBER_LINE.x * exp(0.4 * fronts.grain)));
    let specks = EMBERS.y * saturate(1.0 - fronts.until_burnt / EMBERS.x) * saturate(fronts.grain * fronts.grain * 0.5);
    let level = saturate(max(line, specks) * breathing);
    if PLAIN {
        return select(colour, entry_for(max(level, 0.15)).rgb, left < BLACK_UNTIL);
    }
    return 1.0 - (1.0 - charred) * (1.0 - light_at(level, uv));
}
