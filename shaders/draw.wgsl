// Colours the heat, or the sheets' light, from the palette, and draws the sparks over it.
// Colours are premultiplied and in sRGB until `output` has them.

// Palette entries only: no blend between them, no glow and no dither.
override PLAIN = false;
// Whether there are several layers, and more than four.
override LAYERED = false;
override DEEP = false;
// Whether there is glow, smoke or a blue root.
override VEIL = false;
// Whether a pixel is the mean of the cells under it.
override SUPERSAMPLE = false;
// Whether there is no heat where it draws.
override COLD = false;
// Whether a quad is drawn a picture's width from its place, at the other edge.
override ACROSS = false;
// Whether the background is covered, not blended with.
override OPAQUE = false;
// Whether the target takes linear light, as sRGB and float formats do.
override LINEAR = false;

// A rim is sharp on its outside, where it rises over this depth, and fades slowly inwards.
const RIM_EDGE = 2.1;
const FALL = 1.4;
// A bright rim is held back by this much as it rises, or it would be white at once, and show as stairs.
const GLARE = 0.6;
// A sheet's soot hides this much of the sheets behind it for each unit of light, and at most.
const HIDING = vec2f(1.35, 0.36);
// How much deeper than the palette each of four sheets is.
const DEPTH_OF_COLOUR = vec4f(-0.045, 0.06, -0.065, 0.1);
// The light behind a dark face brightens the sheets there by this much, so that it is no flat band.
const BACKLIT_SHEETS = 1.6;
// Along each side of a pixel.
const MOST_SAMPLES = 5u;

// The time that a spark's streak covers at a surge of 1, and half its width.
const SHUTTER = 0.022;
const SPARK_RADIUS = 0.0016;
// The least half-width of a spark in pixels, and the share of its life over which it lights up.
const SPARK_PIXELS = 1.2;
const SPARK_BIRTH = 0.1;
// Among sheets, the palette's white end is for light that adds up. A spark gets this far along it.
const SHEET_SPARK = 0.75;

struct Fill {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) colour: vec4f,
}

struct Streak {
    @builtin(position) position: vec4f,
    // From -1 to 1, along the streak and across it.
    @location(0) within: vec2f,
    @location(1) colour: vec3f,
    @location(2) p: vec2f,
}

@vertex
fn dark_parts(@builtin(vertex_index) index: u32, @builtin(instance_index) part: u32) -> Fill {
    let cold = entry_for(0.0);
    // A clear background needs no drawing at all.
    return Fill(dark_part(select(index, 0u, all(cold == vec4f(0.0))), part).position, output(cold));
}

@fragment
fn darkness(in: Fill) -> @location(0) vec4f {
    return in.colour;
}

@fragment
fn flames(in: Corner) -> @location(0) vec4f {
    // Cells are coloured whole, and the obstacle is cut out of them as they are enlarged.
    let colour = flame_colour(in);
    return output(select(without_obstacle(colour, in.uv), colour, OFFSCREEN));
}

fn without_obstacle(colour: vec4f, uv: vec2f) -> vec4f {
    return select(colour, mix(entry_for(0.0), colour, in_the_open(uv)), OBSTACLE);
}

fn flame_colour(in: Corner) -> vec4f {
    var seen = vec2f(0.0);
    if !COLD {
        seen = mean_level(in.cell);
    }
    let level = seen.x;
    if PLAIN {
        return tinted(entry_for(level), level, in.uv);
    }
    var colour = colour_of(level);
    if LAYERED {
        // Some sheets are paler than the palette, and some deeper.
        let top = brightest(colour.rgb);
        colour = vec4f(saturate(top - (top - colour.rgb) * (1.0 + seen.y)), colour.a);
    }
    colour = tinted(colour, level, in.uv);
    if VEIL {
        // Squares stand for linear light. The veil fills only what is left, so nothing clips.
        let behind = textureSampleLevel(veil, clamped, in.uv, 0.0);
        let root = behind.rgb / VEIL_GAIN;
        let flame = colour.rgb * colour.rgb;
        colour = vec4f(sqrt(flame + root * root * (1.0 - flame)), mix(behind.a, 1.0, colour.a));
    }
    let dithered = saturate(colour.rgb + frame.dither * grain(in.position.xy));
    return vec4f(dithered, max(colour.a, brightest(dithered)));
}

fn mean_level(middle: vec2f) -> vec2f {
    if !SUPERSAMPLE {
        return level_at(middle);
    }
    let square = vec2f(frame.grid) / ceil(frame.shown);
    let side = min(u32(ceil(square.y - 0.01)), MOST_SAMPLES);
    var sum = vec2f(0.0);
    for (var index = 0u; index < side * side; index++) {
        sum += level_at(middle + spread(index, side) * square);
    }
    return sum / f32(side * side);
}

// One of side × side places that lie evenly over a unit square, from its middle.
fn spread(index: u32, side: u32) -> vec2f {
    return (vec2f(vec2u(index % side, index / side)) + 0.5) / f32(side) - 0.5;
}

// A place along the palette, and how much deeper the colour is.
fn level_at(cell: vec2f) -> vec2f {
    if !LAYERED {
        return vec2f(layer_heat(vec2u(vec2i(cell)), 0u, frame.grid), 0.0);
    }
    if PLAIN {
        return vec2f(saturate(SKIN + (layer_sum(cell, 0u) + select(0.0, layer_sum(cell, 1u), DEEP)) / f32(frame.layers)), 0.0);
    }
    var sum = sheet_light(cell, 0u);
    if DEEP {
        sum += sheet_light(cell, 1u);
    }
    var total = dot(sum, vec4f(1.0));
    if BACKLIT {
        let root = from_stack(wind, frame.air_points, 0u, to_air(cell / vec2f(frame.grid))).w;
        total += root * root * (1.0 + BACKLIT_SHEETS * total);
    }
    return vec2f(exposed(total), dot(sum, DEPTH_OF_COLOUR) / (total + 1e-4));
}

fn in_stack(cell: vec2f, group: u32) -> vec2f {
    let uv = cell / vec2f(frame.grid);
    let half_row = 0.5 / f32(frame.grid.y);
    return select(uv, vec2f(uv.x, 0.5 * (clamp(uv.y, half_row, 1.0 - half_row) + f32(group))), DEEP);
}

fn layer_sum(cell: vec2f, group: u32) -> f32 {
    return dot(textureSampleLevel(levels, clamped, in_stack(cell, group), 0.0), layers_in(group));
}

fn sheet_light(cell: vec2f, group: u32) -> vec4f {
    let at = in_stack(cell, group);
    let depth = textureSampleLevel(sheets, clamped, at, 0.0);
    let root = textureSampleLevel(shine, clamped, at, 0.0);
    let edge = smoothstep(vec4f(0.0), vec4f(RIM_EDGE), depth);
    let peak = root * root * MOST_SHINE;
    let within = peak / (1.0 + FALL * max(depth - RIM_OUTSIDE, vec4f(0.0)) + GLARE * peak * (1.0 - edge));
    let clear = 1.0 - edge * min(HIDING.x * within, vec4f(HIDING.y));
    return edge * within * vec4f(1.0, clear.x, clear.x * clear.y, clear.x * clear.y * clear.z);
}

fn exposed(sum: f32) -> f32 {
    return 1.0 - exp(-sum);
}

@fragment
fn enlarge(in: Corner) -> @location(0) vec4f {
    return output(without_obstacle(textureSample(cell_colours, blocky_if_plain, in.uv), in.uv * ceil(frame.shown) / frame.shown));
}

@vertex
fn streak(@builtin(vertex_index) index: u32, spark: Spark) -> Streak {
    let within = 2.0 * quad(index) - 1.0;
    let travel = spark.velocity * SHUTTER / frame.surge;
    let along = (travel + vec2f(0.0, 1e-6)) / length(travel + vec2f(0.0, 1e-6));
    // A spark thinner than a pixel would twinkle, so it is drawn wider and fainter.
    let radius = max(SPARK_RADIUS * spark.heat, SPARK_PIXELS * frame.pixel);
    let middle = spark.position - vec2f(select(0.0, sign(spark.position.x) * frame.aspect, ACROSS), 0.0);
    let p = middle + within.x * (0.5 * travel + along * radius) + within.y * vec2f(-along.y, along.x) * radius;

    let level = spark.heat * (1.0 - spark.age * spark.age) * select(1.0, SHEET_SPARK, frame.layers > 1u);
    let colour = light_at(level, to_fractions(p));
    let strength = sqrt(SPARK_RADIUS * spark.heat / radius) * saturate(spark.age / SPARK_BIRTH);
    return Streak(to_clip(to_fractions(p)), within, colour * strength, p);
}

@fragment
fn show_spark(in: Streak) -> @location(0) vec4f {
    let falloff = saturate(1.0 - in.within * in.within);
    let colour = in.colour * falloff.x * falloff.y * within_margin(in.p, 1.0) * in_the_open(to_fractions(in.p));
    return output(vec4f(colour, brightest(colour)));
}

fn entry_for(level: f32) -> vec4f {
    return textureLoad(palette, vec2i(i32(level * 255.0 + 0.5), 0), 0);
}

// Jimenez's interleaved gradient noise, a little under half an 8-bit level either way.
fn grain(pixel: vec2f) -> f32 {
    return (fract(52.982918 * fract(dot(pixel, vec2f(0.06711056, 0.00583715)))) - 0.5) * (0.98 / 255.0);
}

fn output(colour: vec4f) -> vec4f {
    if !LINEAR {
        return colour;
    }
    return select(pow((colour + 0.055) / 1.055, vec4f(2.4)), colour / 12.92, colour <= vec4f(0.04045));
}
