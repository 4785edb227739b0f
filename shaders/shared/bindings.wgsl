// Every resource of every pass. The engine binds them by name, and a pass gets only those it uses.
// A name that ends in `_out` is the same texture, for writing; of a pair such as `heat`, the other one.
// Nothing is read as storage: on Direct3D 12, wgpu puts no barrier between that and the write before it.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var heat: texture_2d<u32>;
@group(0) @binding(2) var heat_out: texture_storage_2d<rgba32uint, write>;
// The flow, the cooling and the fuel for this step, on a coarse grid.
@group(0) @binding(3) var air: texture_2d<u32>;
@group(0) @binding(4) var air_out: texture_storage_2d<rgba32uint, write>;

// Where fuel comes from: the scene, the brush and the host.
@group(0) @binding(5) var mask: texture_2d<f32>;
@group(0) @binding(6) var canvas: texture_2d<f32>;
@group(0) @binding(7) var host_fuel: texture_2d<f32>;
// The noise that makes its fronts ragged.
@group(0) @binding(55) var tatters: texture_2d<f32>;
// How much of each pixel the obstacle covers, and the map that steers the gas round it.
@group(0) @binding(56) var obstacle: texture_2d<f32>;
@group(0) @binding(57) var obstacle_map: texture_2d<f32>;

// Smooth: all fuel at the air points, and the noise tiles.
@group(0) @binding(8) var fuel: texture_2d<f32>;
@group(0) @binding(9) var fuel_out: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(10) var swirl: texture_2d<f32>;
@group(0) @binding(11) var chill: texture_2d<f32>;
// Noise tiles with a channel for each of four layers.
@group(0) @binding(51) var own_across: texture_2d<f32>;
@group(0) @binding(52) var own_along: texture_2d<f32>;
@group(0) @binding(53) var own_chill: texture_2d<f32>;
@group(0) @binding(54) var patches: texture_2d<f32>;
@group(0) @binding(65) var folds: texture_2d<f32>;

// Classic: all fuel and the cooling map, packed like the heat.
@group(0) @binding(12) var packed_fuel: texture_2d<u32>;
@group(0) @binding(13) var packed_fuel_out: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(14) var cooling_map: texture_2d<u32>;
@group(0) @binding(30) var cooling_map_out: texture_storage_2d<rgba32uint, write>;
// What that map is made from: an image's values or random numbers, and the generated pattern.
@group(0) @binding(31) var cooling_table: texture_2d<f32>;
@group(0) @binding(32) var cooling_tile: texture_2d<f32>;

// Small pictures of the heat, of its light, and of that light blurred one way and both ways.
@group(0) @binding(15) var haze: texture_2d<f32>;
@group(0) @binding(16) var haze_out: texture_storage_2d<rgba16float, write>;
@group(0) @binding(17) var light: texture_2d<f32>;
@group(0) @binding(18) var light_out: texture_storage_2d<rgba16float, write>;
@group(0) @binding(19) var half_glow: texture_2d<f32>;
@group(0) @binding(20) var half_glow_out: texture_storage_2d<rgba16float, write>;
@group(0) @binding(21) var glow: texture_2d<f32>;
@group(0) @binding(22) var glow_out: texture_storage_2d<rgba8unorm, write>;
// The glow, the smoke and the blue root together: the root of their light, and the smoke's cover.
@group(0) @binding(33) var veil: texture_2d<f32>;
@group(0) @binding(34) var veil_out: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(35) var smoke: texture_2d<f32>;
@group(0) @binding(36) var smoke_out: texture_storage_2d<rgba16float, write>;

// The distance to the nearest fuel in the same row, and to the nearest of all.
@group(0) @binding(37) var half_reach: texture_2d<f32>;
@group(0) @binding(38) var half_reach_out: texture_storage_2d<rgba16float, write>;
@group(0) @binding(39) var reach: texture_2d<f32>;
@group(0) @binding(40) var reach_out: texture_storage_2d<rgba16float, write>;
// At the air points: the velocity that all layers share, their youth, and the root of the light behind a dark face.
@group(0) @binding(41) var wind: texture_2d<f32>;
@group(0) @binding(42) var wind_out: texture_storage_2d<rgba16float, write>;
// The flow alone with the lag of slow gas, and how far the gas has strayed from it.
@group(0) @binding(66) var course: texture_2d<f32>;
@group(0) @binding(67) var course_out: texture_storage_2d<rgba16float, write>;
@group(0) @binding(63) var stray: texture_2d<f32>;
@group(0) @binding(64) var stray_out: texture_storage_2d<rgba16float, write>;

// These have a channel for each of four layers, and the next four in a second picture below.
// How sooty each layer is at the air points, and so how brightly it burns.
@group(0) @binding(43) var soot: texture_2d<f32>;
@group(0) @binding(44) var soot_out: texture_storage_2d<rgba8unorm, write>;
// The heat, unpacked.
@group(0) @binding(45) var levels: texture_2d<f32>;
@group(0) @binding(46) var levels_out: texture_storage_2d<rgba16float, write>;
// How far inside each sheet's light a cell is, in widths of its rim, and the root of the rim's light.
@group(0) @binding(47) var sheets: texture_2d<f32>;
@group(0) @binding(49) var shine: texture_2d<f32>;

// Which tiles have any heat. For each strip, from the top: where light and heat start, and where they end.
@group(0) @binding(48) var warm_tiles: texture_2d<f32>;
@group(0) @binding(50) var warm_tiles_out: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(60) var strips: texture_2d<f32>;
@group(0) @binding(61) var strips_out: texture_storage_2d<rgba16float, write>;

// 256×1, premultiplied, in sRGB.
@group(0) @binding(23) var palette: texture_2d<f32>;
@group(0) @binding(24) var face: texture_2d<f32>;
// Over the face: its alpha for each coloured square, how much open air is around, and what else its light needs to know.
@group(0) @binding(70) var face_cover: texture_2d<f32>;
@group(0) @binding(69) var face_openness: texture_2d<f32>;
@group(0) @binding(62) var face_study: texture_2d<f32>;
// The light that it gives and that lies in front of it, and how brightly the fire lights it.
@group(0) @binding(68) var face_light: texture_2d<f32>;
// The flames at one texel a cell, when a cell is several pixels.
@group(0) @binding(25) var cell_colours: texture_2d<f32>;
// The old scene's picture and the new one's, during a blend.
@group(0) @binding(58) var leaving: texture_2d<f32>;
@group(0) @binding(59) var arriving: texture_2d<f32>;
@group(0) @binding(26) var<storage, read_write> sparks: array<Spark>;

// Where the picture wraps, this one does too, from side to side.
@group(0) @binding(27) var clamped: sampler;
@group(0) @binding(28) var tiled: sampler;
// Nearest for the classic rule and for stepped palettes; otherwise linear. It never wraps.
@group(0) @binding(29) var blocky_if_plain: sampler;

struct Spark {
    @location(0) position: vec2f,
    @location(1) velocity: vec2f,
    @location(2) heat: f32,
    // From 0 at its birth to 1 at its end.
    @location(3) age: f32,
}
