// The folds within the sheets. A tile holds how many plies of a cloth lie over each point, and it rides on
// the gas. Young gas hangs in pockets, and old gas is crumpled.

// Tiles to a picture height, and the most plies that one holds.
const FOLD_TILES = 1.27;
const MOST_PLIES = 8.0;
// How much of their contrast young gas shows, and old.
const FOLD_SHARE = vec2f(1.0, 0.68);
// Crumples give way to pockets between these youths, and between these cosines of the flow's tilt.
const CRUMPLING = vec2f(0.04, 0.2);
const UPRIGHT = vec2f(0.75, 0.95);
// Two cloths blended are a blur, so generations change over this share of their fade. The change sweeps
// up from the fuel with the gas, which leaves its pockets whole, and each layer has its turn.
const CHANGE = 0.16;
const SWEEP = 0.3;
const TURNS = vec4f(0.1, -0.033, -0.1, 0.033);
// A calm flame has no folds: they show in full from this flicker.
const FULL_FLICKER = 0.5;
// Folds blur away as they move this far while the shutter is open.
const FOLD_WIDTH = 0.016;
// A flow that turns within this distance would wring them into hatching, so half of them fades.
const WRINGING = 0.15;
// They would break into beads where the gas squeezes them, so they blur between this many texels to a cell's
// diagonal, and fade away between this many.
const SQUEEZED = vec2f(1.35, 2.15);
const CRUSHED = vec2f(2.5, 5.0);
// The share of a wrapped picture's width over which its two sides blend.
const SEAM = 0.15;

// For each of four layers, and 1 on average.
fn plies_at(cell: vec2f, group: u32, gas: Gas) -> vec4f {
    let p = to_heights(cell / vec2f(frame.grid)) + gas.stray;
    let rising = smoothstep(UPRIGHT.x, UPRIGHT.y, gas.heading.y / (length(gas.heading) + 1e-4));
    let hanging = rising * smoothstep(CRUMPLING.x, CRUMPLING.y, gas.youth);
    let first = frame.generations[0];
    let kinds = vec2f(hanging, 1.0 - hanging) * mat2x2f(cloths(first, p, group, gas), cloths(frame.generations[1], p, group, gas));
    let early = sign(first.growth) * (SWEEP * (2.0 * sqrt(gas.youth) - 1.0) + TURNS);
    let plies = mix(vec4f(kinds.y), vec4f(kinds.x), saturate((first.weight * first.weight - 0.5 + early) / CHANGE + 0.5));
    let unrest = saturate(frame.flicker / FULL_FLICKER);
    let smear = gas.velocity * frame.exposure / FOLD_WIDTH;
    let wringing = vec4f(dpdxFine(gas.heading), dpdyFine(gas.heading)) * f32(frame.grid.y) * WRINGING;
    let shown = unrest * inverseSqrt(1.0 + dot(smear, smear)) / (1.0 + dot(wringing, wringing));
    return mix(vec4f(1.0), plies, shown * by_age(FOLD_SHARE, gas));
}

// The plies of pockets and of crumples.
fn cloths(life: Generation, p: vec2f, group: u32, gas: Gas) -> vec2f {
    // Small flames are smoother than large ones, so folds grow with the flames, and do not shrink.
    let tiles = shape() * FOLD_TILES * min(frame.flame_rate, 1.0);
    let at = (p - life.eddy_travel * gas.heading) * tiles + life.origin + f32(group) * GROUP_STRIDE;
    var plies = vec4f();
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
    let visible = mix(plies.xy, plies.zw, smoothstep(SQUEEZED.x, SQUEEZED.y, squeeze));
    return mix(visible, vec2f(1.0), smoothstep(CRUSHED.x, CRUSHED.y, squeeze));
}

fn cloths_at(at: vec2f) -> vec4f {
    let root = textureSampleLevel(folds, tiled, at, 0.0);
    return MOST_PLIES * root * root;
}
