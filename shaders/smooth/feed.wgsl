// What the fuel gives to the gas that crosses it in a step. It acts along the whole path: at the
// path's end alone, it would leave a rib for each step.

// The path is sampled at least this often for each air point that it passes, within a limit.
const TAPS_PER_POINT = 1.5;
const MOST_TAPS = 24.0;
// Taps past each end find fuel that the steps before and after this one share with it.
const TAPS_BEYOND = 4.0;
// Fuel this thin is as hot as it gets.
const FULL_FUEL = 0.625;
// How quickly gas takes the fuel's heat: in a second, and for each picture height that it crosses.
// Sheets take it gently, since their rims would show every kink in it.
const KINDLING = vec2f(90.0, 160.0);
const SHEET_KINDLING = vec2f(22.0, 95.0);
// The flicker's values between which hotspots light up.
const SPOT_EDGES = vec2f(0.2, 0.7);
// How steeply the fuel dims away from a vein, and how round a vein's crest is.
const VEIN_STEEPNESS = 0.9;
const VEIN_CREST = 0.1;
// Samples of the fuel that lies upwind.
const UPWIND_TAPS = 7.0;
// The distance to the fuel is coarse, and the fuel wanders, so this much further is searched.
const SEARCH_SLACK = 0.06;

struct Crossing {
    // The thickest fuel on or near the path, and the mean on it.
    thickest: f32,
    mean: f32,
    // The share of the path that lies deep in the fuel.
    deep: f32,
    // How long ago, as a share of the step, the gas took the fuel's heat.
    since: f32,
    // The share of the way to the fuel's heat that the gas goes, for sheets in a quarter of the step.
    cover: f32,
}

fn cross_fuel(p: vec2f, moved: vec2f, from_fuel: f32) -> Crossing {
    let spacing = f32(frame.air_spacing) / f32(frame.grid.y);
    let travel = length(moved);
    let taps = clamp(ceil(TAPS_PER_POINT * travel / spacing), 2.0, MOST_TAPS);
    let is_near = from_fuel < 2.0 * (travel + spacing) + SEARCH_SLACK * max(frame.flame_size, 1.0);
    let kindling = dot(select(KINDLING, SHEET_KINDLING * max(frame.flame_rate, 1.0), LAYERED), vec2f(frame.dt, travel));
    var found = Crossing();
    var open = 1.0;
    for (var tap = -TAPS_BEYOND; is_near && tap < taps + TAPS_BEYOND; tap += 1.0) {
        let amount = fuel_at(p - moved * (tap + 0.5) / taps);
        let share = select(0.0, 1.0 / taps, tap >= 0.0 && tap < taps);
        found.thickest = max(found.thickest, amount);
        found.mean += share * amount;
        found.deep += share * only_near_one(amount);
        let taken = open * (1.0 - exp(-share * amount * kindling));
        found.since += taken * (tap + 0.5) / taps;
        open -= taken;
    }
    found.since = (found.since + 1e-3 * open) / (1.0 - open + 1e-3);
    found.cover = select(max(1.0 - open, only_near_one(found.mean)), 1.0 - sqrt(sqrt(max(open, 0.0))), LAYERED);
    return found;
}

fn only_near_one(share: f32) -> f32 {
    let fourth_power = (share * share) * (share * share);
    return saturate(fourth_power * fourth_power);
}

// How much fuel the gas has come through on its last stretch, which is as long as the root.
fn fuel_upwind(p: vec2f, along: vec2f) -> f32 {
    let stride = frame.root / UPWIND_TAPS;
    var sum = 0.0;
    for (var tap = 1.5; tap < UPWIND_TAPS + 1.0; tap += 1.0) {
        let at = p - tap * stride * along;
        let within = saturate(inset(at) / (2.0 * stride + 1e-4) + 0.5);
        sum += fuel_at(at) * within.x * within.y;
    }
    return sum * stride;
}

fn fuel_at(p: vec2f) -> f32 {
    return textureSampleLevel(fuel, clamped, to_air(to_fractions(p)) / vec2f(frame.air_points), 0.0).r;
}

fn fuel_heat(amount: f32, flicker: f32) -> f32 {
    let spots = select(1.0, smoothstep(SPOT_EDGES.x, SPOT_EDGES.y, flicker), frame.hotspots != 0u);
    return frame.fuel_strength * saturate(amount * spots / FULL_FUEL);
}

// 0 along the thin lines where the noise changes sign, and towards 1 between them.
fn veins(noise: f32) -> f32 {
    return 1.0 - exp(-VEIN_STEEPNESS * (length(vec2f(noise, VEIN_CREST)) - VEIN_CREST));
}
