// Colours the heat from the palette, then draws the sparks and the face over it.
// Colours are premultiplied and in sRGB until `output` has them.

// Palette entries only: no blend between them, no glow and no dither.
override PLAIN = false;
override GLOW = false;
// Whether the target takes linear light, as sRGB and float formats do.
override LINEAR = false;

// The time that a spark's streak covers, and half its width.
const SHUTTER = 0.022;
const SPARK_RADIUS = 0.0016;
// The least half-width of a spark in pixels, and the share of its life over which it lights up.
const SPARK_PIXELS = 1.2;
const SPARK_BIRTH = 0.1;
// A glowing face's heat with no fire behind it, and what a full fire adds.
const FORGE_HEAT = vec2f(0.72, 0.32);

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) cell: vec2f,
}

struct Streak {
    @builtin(position) position: vec4f,
    // From -1 to 1, along the streak and across it.
    @location(0) within: vec2f,
    @location(1) colour: vec3f,
    @location(2) p: vec2f,
}

@vertex
fn whole_picture(@builtin(vertex_index) index: u32) -> Corner {
    return Corner(to_clip(quad(index)), quad(index), to_cell(quad(index) * frame.shown));
}

// The same quad, on a target that has one texel for each cell.
@vertex
fn whole_grid(@builtin(vertex_index) index: u32) -> Corner {
    return Corner(to_clip(quad(index)), quad(index), to_cell(quad(index) * ceil(frame.shown)));
}

@fragment
fn flames(in: Corner) -> @location(0) vec4f {
    let level = heat_at(vec2u(vec2i(in.cell)));
    if PLAIN {
        return output(entry_for(level));
    }
    var colour = colour_of(level);
    if GLOW {
        // Squares stand for linear light. The glow fills only what is left, so nothing clips.
        let root = textureSampleLevel(glow, clamped, in.uv, 0.0).rgb;
        let flame = colour.rgb * colour.rgb;
        colour = vec4f(sqrt(flame + min(frame.glow * root * root, vec3f(1.0)) * (1.0 - flame)), colour.a);
    }
    let dithered = saturate(colour.rgb + frame.dither * grain(in.position.xy));
    return output(vec4f(dithered, max(colour.a, brightest(dithered))));
}

@fragment
fn enlarge(in: Corner) -> @location(0) vec4f {
    return output(textureSampleLevel(cell_colours, blocky_if_plain, in.uv * frame.shown / ceil(frame.shown), 0.0));
}

@vertex
fn face_quad(@builtin(vertex_index) index: u32) -> Corner {
    let uv = mix(frame.face_area.xy, frame.face_area.zw, quad(index));
    return Corner(to_clip(select(uv, uv * ceil(frame.shown) / frame.shown, PLAIN)), quad(index), vec2f(0.0));
}

@fragment
fn show_face(in: Corner) -> @location(0) vec4f {
    let own = textureSampleLevel(face, blocky_if_plain, in.uv, 0.0);
    var colour = own.rgb / max(own.a, 1e-3);
    if frame.face == FACE_DARK {
        // A stepped palette that is clear at 0 has its darkest colour just above.
        let darkest = entry_for(1.0 / 255.0);
        colour = select(entry_for(0.0), darkest, entry_for(0.0).a == 0.0 && darkest.a == 1.0).rgb;
    } else if frame.face == FACE_GLOW && PLAIN {
        colour = entry_for(1.0).rgb;
    } else if frame.face == FACE_GLOW {
        // Hottest where the fire behind it is, like metal in a forge.
        let uv = mix(frame.face_area.xy, frame.face_area.zw, in.uv);
        let behind = textureSampleLevel(haze, clamped, uv, 0.0).x / frame.fuel_strength;
        colour = colour_of(FORGE_HEAT.x + FORGE_HEAT.y * behind).rgb;
    }
    return output(vec4f(colour, 1.0)) * select(own.a, step(0.5, own.a), PLAIN);
}

@vertex
fn streak(@builtin(vertex_index) index: u32, spark: Spark) -> Streak {
    let within = 2.0 * quad(index) - 1.0;
    let travel = spark.velocity * SHUTTER;
    let along = (travel + vec2f(0.0, 1e-6)) / length(travel + vec2f(0.0, 1e-6));
    // A spark thinner than a pixel would twinkle, so it is drawn wider and fainter.
    let radius = max(SPARK_RADIUS * spark.heat, SPARK_PIXELS * frame.pixel);
    let p = spark.position + within.x * (0.5 * travel + along * radius) + within.y * vec2f(-along.y, along.x) * radius;

    let level = spark.heat * (1.0 - spark.age * spark.age);
    let colour = light_of(level);
    let strength = sqrt(SPARK_RADIUS * spark.heat / radius) * saturate(spark.age / SPARK_BIRTH);
    return Streak(to_clip(to_fractions(p)), within, colour * strength, p);
}

@fragment
fn show_spark(in: Streak) -> @location(0) vec4f {
    let falloff = saturate(1.0 - in.within * in.within);
    let colour = in.colour * falloff.x * falloff.y * within_margin(in.p, 1.0);
    return output(vec4f(colour, brightest(colour)));
}

fn quad(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u));
}

// The quarter keeps the middle of an oversampled square off the line between two cells.
fn to_cell(square: vec2f) -> vec2f {
    return square * f32(frame.oversampling) + select(0.0, 0.25, frame.oversampling > 1u);
}

fn to_clip(uv: vec2f) -> vec4f {
    return vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);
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
