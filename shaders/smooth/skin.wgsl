// What a cell knows of four layers: their heat about the skin, and the gas that they are in.

// How far the four samples are from a cell's middle along each axis, in cells.
const REACH = 0.85;
// Gas starts to count as old when its youth falls below one over this.
const AGEING = 2.8;
// How far `turn` goes from no soot to the most.
const SOOT_TURNS = 2.1;
// An old sheet loses this share of the heat by which it outdoes the others. That trims lone strands.
const LONELINESS = 0.32;

struct Skin {
    // The heat above SKIN, and how it rises over a picture height: to the right, upwards, and the two squared.
    depth: vec4f,
    slope_x: vec4f,
    slope_y: vec4f,
    steepness: vec4f,
}

struct Gas {
    velocity: vec2f,
    // Both are 1 at the fuel. `young` stays so for a while.
    youth: f32,
    young: f32,
    // The root of the soot.
    root: vec4f,
    // An angle that wanders with the soot, in turns. It stands in for more noise.
    turn: vec4f,
    // How far it has strayed from the flow, and the flow.
    stray: vec2f,
    heading: vec2f,
}

fn skin_at(cell: vec2f, group: u32, gas: Gas) -> Skin {
    let rows = f32(frame.grid.y);
    // The diagonal average once more. It rounds off whatever is too fine for the cells.
    let a = from_stack(levels, frame.grid, group, cell + vec2f(-REACH, -REACH));
    let b = from_stack(levels, frame.grid, group, cell + vec2f(REACH, -REACH));
    let c = from_stack(levels, frame.grid, group, cell + vec2f(-REACH, REACH));
    let d = from_stack(levels, frame.grid, group, cell + vec2f(REACH, REACH));
    let slope_x = (b + d - a - c) * (0.25 * rows / REACH);
    let slope_y = (a + b - c - d) * (0.25 * rows / REACH);
    // A crest has no slope, and would glint like beads. Its twist stands in for one.
    let twist = (a + d - b - c) * rows;
    let mean = 0.25 * (a + b + c + d);
    let present = layers_in(group);
    let lead = max(mean - dot(mean, present) / dot(present, present), vec4f(0.0));
    let depth = mean - LONELINESS * (1.0 - gas.young) * lead;
    return Skin(depth, slope_x, slope_y, slope_x * slope_x + slope_y * slope_y + twist * twist);
}

fn gas_at(cell: vec2f, group: u32) -> Gas {
    let at = to_air(cell / vec2f(frame.grid));
    let blown = from_stack(wind, frame.air_points, 0u, at);
    let root = from_stack(soot, frame.air_points, group, at);
    let turn = SOOT_TURNS * root + vec4f(0.0, 0.25, 0.5, 0.75);
    let strayed = from_stack(stray, frame.air_points, 0u, at);
    return Gas(blown.xy, blown.z, saturate(AGEING * blown.z), root, turn, strayed.xy, strayed.zw);
}

// The first value for young gas, and the second for old.
fn by_age(values: vec2f, gas: Gas) -> f32 {
    return mix(values.y, values.x, gas.young);
}

// How fast the heat at this place falls as the gas goes by.
fn passing(skin: Skin, gas: Gas) -> vec4f {
    return skin.slope_x * gas.velocity.x + skin.slope_y * gas.velocity.y;
}

// Close to a sine, with a period of 1.
fn wave(turns: vec4f) -> vec4f {
    let x = 1.0 - 2.0 * fract(turns);
    return 4.0 * x * (1.0 - abs(x));
}
