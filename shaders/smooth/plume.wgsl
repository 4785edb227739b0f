// How gas moves away from the fuel: it speeds up, and necks and bulges in puffs.

// The distance over which it gets most of its speed, for flames of size 1.
const RUN_UP = 0.12;
// Puffs travel at this share of the gas's top speed, and fade out between these distances.
const PUFF_PACE = 0.7;
const PUFF_FADE = vec2f(0.35, 0.6);
// Along a wide fire they fall out of step: by this many radians, this often in a picture height.
const PUFF_STAGGER = 2.0;
const PUFF_STAGGER_PITCH = 3.0;
// A puff is a pair of vortices: how far apart they are, and how fast they turn.
const PUFF_RADIUS = 0.17;
const PUFF_ROLL = 0.22;
// The share of that which is missing at the fuel.
const ROOT_STILLNESS = 0.6;
// Gas piles up this far round the roll, in radians.
const PUFF_HEART = 2.6;
const TAU = 6.2831853;

struct Plume {
    from_fuel: f32,
    // 1 at the fuel, and towards 0 once the gas is up to speed.
    youth: f32,
    // How fast the gas's own clock runs. It cools by that clock too, so the flames keep their height.
    pace: f32,
    // How much further it would have come at its top speed.
    lag: f32,
    // The puff's strength at its heart, and minus that in the neck below it.
    puff: f32,
    // Its roll: along the flow and across it, as shares of the flow's speed.
    roll: vec2f,
}

// `along` is the direction of the flow.
fn plume_at(p: vec2f, along: vec2f) -> Plume {
    let to_fuel = textureSampleLevel(reach, clamped, to_fractions(p), 0.0);
    let from_fuel = to_fuel.x;
    let run_up = RUN_UP * frame.flame_size;
    let youth = exp(-from_fuel / run_up);
    let lag = (frame.surge - 1.0) * run_up * (1.0 - youth);

    let pace = frame.surge / (1.0 + (frame.surge - 1.0) * youth);

    let side = vec2f(along.y, -along.x);
    let off_axis = -dot(to_fuel.yz, side);
    let pitch = TAU * frame.puff_rate / max(PUFF_PACE * frame.speed, 0.05);
    var spacing = PUFF_STAGGER_PITCH / frame.flame_size;
    if WRAP {
        spacing = max(round(spacing * frame.aspect / TAU), 1.0) * TAU / frame.aspect;
    }
    let stagger = PUFF_STAGGER * sin(spacing * (select(dot(p, side), p.x, WRAP) - 0.8 * off_axis));
    let phase = TAU * frame.puff_phase - pitch * (from_fuel + lag) / frame.surge + stagger;
    let strength = frame.puffs * (1.0 - smoothstep(PUFF_FADE.x, PUFF_FADE.y, from_fuel));
    // The two parts of the roll together neither gather gas nor spread it.
    let radii = off_axis / (PUFF_RADIUS * frame.flame_size);
    let roll = vec2f((1.0 - 2.0 * radii * radii) * cos(phase), -pitch / pace * off_axis * sin(phase));
    let turning = PUFF_ROLL * strength * exp(-radii * radii) * (1.0 - ROOT_STILLNESS * youth);
    return Plume(from_fuel, youth, pace, lag, strength * sin(phase - PUFF_HEART), turning * roll);
}
