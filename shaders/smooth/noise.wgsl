// The eddies and the cooling pattern. Both ride on the flow, in generations that give way to new
// ones before a curved flow can wring them out.

// Noise tiles to a picture height.
const EDDY_TILES = 0.68;
const COOLING_TILES = 0.5;
// Eddies lag behind the gas.
const EDDY_PACE = 0.8;
// The same for a layer's own eddies, its holes, its soot and its fuel.
const WRINKLE_TILES = 0.66;
const HOLE_TILES = 0.48;
const SOOT_TILES = 1.2;
const FUEL_TILES = 1.2;
// Its holes move at this share of the shared map's speed.
const HOLE_PACE = 1.1;
// The fuel's patches all but stand still, and so draw streaks in the gas that crosses them.
const FUEL_PACE = 0.16;

// What all layers share. Each part has mean 0 and deviation 1.
struct Noise {
    eddy: vec2f,
    ripple: vec2f,
    chill: f32,
    flicker: f32,
}

// The same for four layers, each of which has its own.
struct OwnNoise {
    eddy_x: vec4f,
    eddy_y: vec4f,
    chill: vec4f,
    soot: vec4f,
}

// A generation, and the place at which it is read.
struct Draw {
    life: Generation,
    p: vec2f,
}

// Each generation is drawn once. Where the picture wraps it is drawn twice, a width apart, and one
// gives way to the other from left to right.
fn draws() -> u32 {
    return select(2u, 4u, WRAP);
}

// The weights' squares add up to 1, so the noise is equally strong all through a cross-fade.
fn draw(index: u32, p: vec2f) -> Draw {
    var life = frame.generations[index & 1u];
    if !WRAP {
        return Draw(life, p);
    }
    let x = fract(p.x / frame.aspect + 0.5);
    let share = cos(radians(90.0) * (smoothstep(0.0, 1.0, x) - f32(index >> 1u)));
    life.weight *= share;
    life.growth *= share;
    return Draw(life, vec2f((x - 0.5 - f32(index >> 1u)) * frame.aspect, p.y));
}

fn shared_noise(p: vec2f, heading: vec2f) -> Noise {
    var sum = Noise();
    for (var index = 0u; index < draws(); index++) {
        let drawn = draw(index, p);
        let one = shared_generation(drawn.life, drawn.p, heading);
        sum = Noise(sum.eddy + one.eddy, sum.ripple + one.ripple, sum.chill + one.chill, sum.flicker + one.flicker);
    }
    return sum;
}

fn own_noise(p: vec2f, heading: vec2f, group: u32) -> OwnNoise {
    var sum = OwnNoise();
    for (var index = 0u; index < draws(); index++) {
        let drawn = draw(index, p);
        let one = own_generation(drawn.life, drawn.p, heading, group);
        sum = OwnNoise(sum.eddy_x + one.eddy_x, sum.eddy_y + one.eddy_y, sum.chill + one.chill, sum.soot + one.soot);
    }
    return sum;
}

// How rich four layers' fuel was at `p`, so many seconds before the middle of this step.
fn fuel_noise(p: vec2f, heading: vec2f, group: u32, ago: f32) -> vec4f {
    var sum = vec4f();
    for (var index = 0u; index < draws(); index++) {
        let drawn = draw(index, p);
        sum += fuel_generation(drawn.life, drawn.p, heading, group, ago);
    }
    return sum;
}

fn fuel_generation(now: Generation, p: vec2f, heading: vec2f, group: u32, ago: f32) -> vec4f {
    var life = now;
    life.weight -= ago * now.growth;
    let travel = FUEL_PACE * (now.eddy_travel - ago * frame.speed * frame.surge);
    let at = in_tile(life, p - travel * heading, FUEL_TILES / frame.cooling_scale);
    return four_draws(patches, at - f32(group + 1u) * GROUP_STRIDE) * life.weight;
}

fn shared_generation(life: Generation, p: vec2f, heading: vec2f) -> Noise {
    let at_eddies = in_tile(life, p - EDDY_PACE * life.eddy_travel * heading, EDDY_TILES / frame.eddy_size);
    let at_map = in_tile(life, p - life.map_travel * heading, COOLING_TILES / frame.cooling_scale);
    let eddies = textureSampleLevel(swirl, tiled, at_eddies, 0.0) * life.weight;
    let map = textureSampleLevel(chill, tiled, at_map, 0.0) * life.weight;
    return Noise(eddies.xy * turn(life) / shape(), eddies.zw * turn(life) / shape(), map.x, map.y);
}

fn own_generation(life: Generation, p: vec2f, heading: vec2f, group: u32) -> OwnNoise {
    let apart = f32(group + 1u) * GROUP_STRIDE;
    let carried = p - life.eddy_travel * heading;
    let at_eddies = in_tile(life, p - EDDY_PACE * life.eddy_travel * heading, WRINKLE_TILES / frame.eddy_size) + apart;
    let across = four_draws(own_across, at_eddies) * life.weight;
    let along = four_draws(own_along, at_eddies) * life.weight;
    let at_map = in_tile(life, p - HOLE_PACE * life.map_travel * heading, HOLE_TILES / frame.cooling_scale);
    return OwnNoise(
        (across * life.turn.x + along * life.turn.y) / shape().x,
        (along * life.turn.x - across * life.turn.y) / shape().y,
        four_draws(own_chill, at_map + apart) * life.weight,
        four_draws(patches, in_tile(life, carried, SOOT_TILES / frame.cooling_scale) + apart) * life.weight,
    );
}

fn four_draws(tile: texture_2d<f32>, at: vec2f) -> vec4f {
    return 8.0 * textureSampleLevel(tile, tiled, at, 0.0) - 4.0;
}

fn in_tile(life: Generation, p: vec2f, tiles: f32) -> vec2f {
    return turn(life) * (p * shape()) * tiles + life.origin;
}

fn turn(life: Generation) -> mat2x2f {
    return mat2x2f(life.turn, vec2f(-life.turn.y, life.turn.x));
}
