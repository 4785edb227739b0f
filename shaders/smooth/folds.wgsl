// The folds within the sheets. A tile holds how many plies of a cloth lie over each point, and it rides on
// the gas. Young gas hangs in pockets, and old gas is crumpled.

// Tiles to a picture height, and the most plies that one holds.
const FOLD_TILES = 1.05;
const MOST_PLIES = 8.0;
// How much of their contrast young gas shows, and old.
const FOLD_SHARE = vec2f(0.84, 0.65);
// Crumples give way to pockets between these youths, and between these cosines of the flow's tilt.
const CRUMPLING = vec2f(0.03, 0.13);
const UPRIGHT = vec2f(0.6, 0.9);
// Two cloths blended are a blur, so generations change over this share of their fade, each place in its turn.
const CHANGE = 0.3;
const CHANGE_STAGGER = 0.3;
// A calm flame has no folds: they show in full from this flicker. The root lacks this share of them.
const FULL_FLICKER = 0.5;
const ROOT_CALM = 0.7;
// Folds blur away as they move this far while the shutter is open.
const FOLD_WIDTH = 0.016;
// They would break into beads where the gas squeezes them, so they fade between this many texels to a cell's diagonal.
const SQUEEZED = vec2f(1.4, 2.4);
// The share of a wrapped picture's width over which its two sides blend.
const SEAM = 0.15;

// 1 on average.
fn plies_at(cell: vec2f, group: u32, gas: Gas) -> f32 {
    let p = to_heights(cell / vec2f(frame.grid)) + gas.stray;
    let first = frame.generations[0];
    let share = saturate((first.weight * first.weight - 0.5 + CHANGE_STAGGER * wave(gas.turn).x) / CHANGE + 0.5);
    let both = mix(cloths(frame.generations[1], p, group, gas), cloths(first, p, group, gas), share);
    let rising = smoothstep(UPRIGHT.x, UPRIGHT.y, gas.heading.y / (length(gas.heading) + 1e-4));
    let plies = mix(both.y, both.x, rising * smoothstep(CRUMPLING.x, CRUMPLING.y, gas.youth));
    let unrest = saturate(frame.flicker / FULL_FLICKER) * (1.0 - ROOT_CALM * gas.youth * gas.youth);
    let smear = gas.velocity * frame.exposure / FOLD_WIDTH;
    return mix(1.0, plies, unrest * inverseSqrt(1.0 + dot(smear, smear)) * by_age(FOLD_SHARE, gas));
}

// The plies of pockets and of crumples.
fn cloths(life: Generation, p: vec2f, group: u32, gas: Gas) -> vec2f {
    // Small flames are smoother than large ones, so folds grow with the flames, and do not shrink.
    let tiles = shape() * FOLD_TILES * min(frame.flame_rate, 1.0);
    let at = (p - life.eddy_travel * gas.heading) * tiles + life.origin + f32(group) * GROUP_STRIDE;
    var plies = vec2f();
    if WRAP {
        // The picture's right side gives way to what lies left of it.
        let widths = p.x / frame.aspect + 0.5;
        let width = vec2f(frame.aspect * tiles.x, 0.0);
        let own = at - floor(widths) * width;
        plies = mix(cloths_at(own), cloths_at(own - width), smoothstep(1.0 - SEAM, 1.0, fract(widths)));
    } else {
        plies = cloths_at(at);
    }
    let squeeze = length(vec4f(dpdxFine(at), dpdyFine(at))) * f32(textureDimensions(folds).x);
    return mix(plies, vec2f(1.0), smoothstep(SQUEEZED.x, SQUEEZED.y, squeeze));
}

fn cloths_at(at: vec2f) -> vec2f {
    let root = textureSampleLevel(folds, tiled, at, 0.0).xy;
    return MOST_PLIES * root * root;
}
