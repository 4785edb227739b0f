// The two ragged fronts that cross the fuel: ignition, and burning out. Lengths are in picture heights.

const FRONT_EVEN = 0u;
const FRONT_LEFT = 1u;
const FRONT_RIGHT = 2u;
const FRONT_UP = 3u;
const FRONT_DOWN = 4u;
const FRONT_OUTWARD = 5u;

// How far the noise moves a front, and how far a front goes that is nothing but noise.
const RAGGEDNESS = 0.26;
const PATCHINESS = 0.8;
// Tiles of coarse noise and of fine to a picture height, and the fine one's share.
const TATTER_TILES = vec2f(0.6, 2.9);
const FINE_TATTERS = 0.16;
// Fuel with a shorter diagonal has all of this on a smaller scale.
const LARGE_FUEL = 0.8;
// A face is white-hot for this far behind ignition, and charred this far ahead of burning out.
const KINDLED = 0.14;
const CHARRED = 0.17;
// Fuel catches within the first length, and gives flames for the second after it is eaten away.
const CATCHING = 0.02;
const LINGERING = 0.025;

struct Fronts {
    // Both are positive where there is fuel alight.
    since_lit: f32,
    until_burnt: f32,
    // The fine noise, with mean 0 and deviation 1.
    grain: f32,
}

fn fronts_at(uv: vec2f) -> Fronts {
    // Fuel that runs past both sides of the picture, as a floor does, is crossed only within it.
    let is_endless = frame.place.zw - frame.place.xy > vec2f(1.0);
    let low = to_heights(select(frame.place.xy, saturate(frame.place.xy), is_endless));
    let high = to_heights(select(frame.place.zw, saturate(frame.place.zw), is_endless));
    let scale = clamp(distance(low, high) / LARGE_FUEL, 0.3, 1.0);
    let half = 0.5 * abs(high - low) / scale;
    let p = (to_heights(beside(frame.place, uv)) - 0.5 * (low + high)) / scale;

    let grain = textureSampleLevel(tatters, tiled, p.yx * TATTER_TILES.y, 0.0).r;
    let noise = textureSampleLevel(tatters, tiled, p * TATTER_TILES.x, 0.0).r + FINE_TATTERS * grain;
    let ragged = select(RAGGEDNESS, PATCHINESS, frame.front == FRONT_EVEN);
    let way = way_of_front(p, half);
    let place = clamp(way.x, 0.0, way.y) + ragged * (0.5 + 0.5 * noise * inverseSqrt(noise * noise + 2.0));
    let whole = way.y + ragged;
    return Fronts(frame.lit * (whole + KINDLED) - place, place + CHARRED - frame.burnt * (whole + CHARRED + LINGERING), grain);
}

// How far along a straight front's way `p` lies, and the length of that way.
fn way_of_front(p: vec2f, half: vec2f) -> vec2f {
    switch frame.front {
        case FRONT_EVEN: { return vec2f(0.0); }
        case FRONT_LEFT: { return vec2f(half.x - p.x, 2.0 * half.x); }
        case FRONT_RIGHT: { return vec2f(half.x + p.x, 2.0 * half.x); }
        case FRONT_UP: { return vec2f(half.y + p.y, 2.0 * half.y); }
        case FRONT_DOWN: { return vec2f(half.y - p.y, 2.0 * half.y); }
        case FRONT_OUTWARD: { return vec2f(length(p), length(half)); }
        default: { return vec2f(length(half) - length(p), length(half)); }
    }
}

// Paper burns only within this distance of its edge, and there only where its noise is between these values.
const PAPER_FLAMES = 0.02;
const FLAMING = vec2f(-0.7, 0.1);
const FLAMING_TILES = 1.1;
// A curtain burns in a line this far inside each of its edges, and so wide to either side.
const CURTAIN_LINE = vec2f(0.05, 0.05);

// How much burns here, where there is `amount` of fuel.
fn alight(uv: vec2f, amount: f32) -> f32 {
    let fronts = fronts_at(uv);
    let burning = amount * saturate(fronts.since_lit / CATCHING) * saturate(1.0 + fronts.until_burnt / LINGERING);
    if frame.face == FACE_PAPER {
        let noise = textureSampleLevel(tatters, tiled, to_heights(uv) * FLAMING_TILES + 0.37, 0.0).r;
        return burning * smoothstep(FLAMING.x, FLAMING.y, noise) * saturate((PAPER_FLAMES - fronts.until_burnt) / CATCHING);
    }
    let edge = saturate((CURTAIN_LINE.y - abs(min(fronts.since_lit, fronts.until_burnt) - CURTAIN_LINE.x)) / CATCHING);
    return max(burning, select(0.0, edge, frame.face == FACE_CURTAIN));
}
