// The cooling at the picture's edges, in heat lost in a second.

// Seconds before the margin at which flames start to break up, the heat that they then lose in a
// second, how much the map varies that and the least share that it leaves.
const MARGIN_WARNING = 0.12;
const BREAK_UP_RATE = 6.0;
const BREAK_UP_CONTRAST = 0.6;
const LEAST_BREAK_UP = 0.3;
// Heat lost in a second halfway through the margin, and how many times that at the very edge.
const MARGIN_RATE = 1.5;
const MARGIN_PEAK = 200.0;
// How far outside the picture a source counts as outside, and how far in the edge reaches.
const OUTSIDE = 0.004;
const EDGE = 0.016;
// Heat lost in a second where cold air blows in, and where fuel lies along that edge.
const INFLOW_RATE = 120.0;
const FUELLED_INFLOW_RATE = 14.0;

// Flames that head for the margin start to break up before it, so that it leaves no straight cut.
fn margin_cooling(p: vec2f, drift: vec2f, pattern: f32) -> f32 {
    let ahead = BREAK_UP_RATE * (1.0 - within_margin(p + MARGIN_WARNING * drift, 1.0));
    let ragged = max(1.0 + BREAK_UP_CONTRAST * pattern, LEAST_BREAK_UP);
    return ahead * ragged + MARGIN_RATE * (1.0 / max(within_margin(p, 1.0), 1.0 / MARGIN_PEAK) - 1.0);
}

// Beyond the picture, the step reads the heat at its edge, which would draw streaks. So what
// blows in is cold; or, where fuel lies along the edge, it soon forgets what it was.
fn inflow_cooling(p: vec2f, source: vec2f, in_fuel: f32) -> f32 {
    let outside = saturate(-min(inset(source).x, inset(source).y) / OUTSIDE - 0.25);
    let near_edge = saturate(1.0 - min(inset(p).x, inset(p).y) / EDGE);
    return outside * mix(INFLOW_RATE, FUELLED_INFLOW_RATE * near_edge, saturate(4.0 * in_fuel));
}
