// The one uniform: the settings, and where the clock stands for this step.
// Lengths are in picture heights and times in seconds, unless a field says otherwise.

const FACE_DARK = 2u;
const FACE_PAPER = 4u;
const FACE_CURTAIN = 5u;

const COOLING_MAP = 0u;
const COOLING_RANDOM = 1u;
const COOLING_CONSTANT = 2u;
const COOLING_IMAGE = 4u;

// One generation of the cooling pattern and the eddies. Two overlap, fading in and out in turn.
struct Generation {
    origin: vec2f,
    // The cosine and sine of its rotation.
    turn: vec2f,
    // How far a flow of length 1 has carried it since the middle of its life.
    eddy_travel: f32,
    map_travel: f32,
    // Its share of the noise, and how much that grows in a second.
    weight: f32,
    growth: f32,
}

struct Frame {
    // The flow's, the fuel's and the tint's.
    parameters: array<array<vec4f, 8>, 3>,
    generations: array<Generation, 2>,
    // A byte for each bin.
    spectrum: array<vec4u, 2>,
    // Left, top, right and bottom, in fractions of the picture: the whole fuel, and what its mask covers.
    place: vec4f,
    mask_area: vec4f,
    // Where the mask was a step ago.
    swept_area: vec4f,
    face_area: vec4f,
    obstacle_area: vec4f,
    // Around all that the brush and the host add to the fuel.
    fuel_area: vec4f,
    // The two ends of the stroke that puts the fire out.
    douse: vec4f,

    // Heat cells across and down, now and before a resize.
    grid: vec2u,
    old_grid: vec2u,
    // How many coloured squares the picture shows. The last may be cut short.
    shown: vec2f,
    pointer: vec2f,
    // Points across and down at which the flow is worked out.
    air_points: vec2u,
    // Classic: the cooling map's size, how far it has scrolled, and a random jump, all in cells.
    map_size: vec2i,
    map_scroll: vec2i,
    map_jump: vec2i,
    // Texels of the pattern for each cell.
    map_step: vec2f,
    // A byte for each band of the sound.
    bands: vec2u,
    // The shares of the old picture and the new, during a blend.
    blend: vec2f,

    // Heat cells between two air points.
    air_spacing: u32,
    // Which of the two heat textures is read.
    side: u32,
    step_index: u32,
    seed: u32,
    hotspots: u32,
    face: u32,
    spark_count: u32,
    cooling_kind: u32,
    // Classic: the cells after which the pattern repeats sideways.
    map_period: u32,
    layers: u32,
    old_layers: u32,
    // How many whole periods have passed.
    lap: u32,
    front: u32,
    // How many times the fuel is sampled on its way here within the step.
    sweeps: u32,

    time: f32,
    dt: f32,
    period: f32,
    // How much of the flow comes from one period earlier.
    loop_blend: f32,
    aspect: f32,
    pixel: f32,
    douse_radius: f32,
    speed: f32,
    buoyancy: f32,
    pinch: f32,
    turbulence: f32,
    eddy_size: f32,
    stretch: f32,
    // The mean square of the neighbours' distance along an axis, in cells, for this step.
    variance: f32,
    // Heat lost in a second, on average.
    cooling: f32,
    cooling_strength: f32,
    cooling_scale: f32,
    cooling_contrast: f32,
    margin: f32,
    fuel_strength: f32,
    flicker: f32,
    glow: f32,
    dither: f32,
    // How far the fuel reaches beyond its face.
    rim: f32,

    // What lengths and rates are multiplied by, for flames of this size.
    flame_size: f32,
    flame_rate: f32,
    surge: f32,
    puffs: f32,
    // From 0 to 1 within a puff, and puffs a second.
    puff_phase: f32,
    puff_rate: f32,
    root: f32,
    blue: f32,
    brightness: f32,
    smoke: f32,
    // How long the shutter is open.
    exposure: f32,
    lit: f32,
    burnt: f32,
    // Heat that everything loses in a second, at the end of an act.
    quench: f32,
    // Like `loop_blend`, for a shader's fuel.
    fuel_blend: f32,
    // 1 if the obstacle is what burns.
    spray: f32,
}
