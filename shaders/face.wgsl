// Draws an image or text in its fire.

// If neither, it has its own colours.
override DARK_FACE = false;
override GLOWING_FACE = false;
// Whether its edges have to be found for every picture.
override KEEPS_CHANGING = false;

// A glowing face's heat with no fire behind it, and what a full fire adds.
const FORGE_HEAT = vec2f(0.72, 0.32);

// Among sheets: the width of the face's edge, in picture heights and at least in pixels.
const BEVEL = 0.0045;
const BEVEL_PIXELS = 1.2;
// The light on its own colours with no fire, what a flare adds, and that light's heat.
const AMBIENT = 0.74;
const FIRELIGHT = 0.42;
const FIRELIGHT_HEAT = 0.7;
// The heat of a dark face and of its edge.
const CHAR_HEAT = 0.05;
const EDGE_HEAT = 0.62;
// A glowing face's heat, what a flare adds, and what is lost near its edge and at it.
const METAL_HEAT = vec4f(0.72, 0.3, 0.12, 0.5);
// How far flames lick over it, from any side and from below; their strength inside and at the edge;
// and how much they hide.
const LICK_DEPTH = 0.04;
const LICK_REACH = vec2f(0.35, 1.3);
const LICK = vec2f(0.03, 1.8);
const LICK_COVER = 0.8;
// Thin strokes are spared this share of it, to stay legible.
const THIN_MERCY = 0.55;
// Samples of the face close by, and further off, where so few would show as bands.
const TAPS = vec2i(10, 56);
const GOLDEN_ANGLE = 2.39996;

@vertex
fn face_quad(@builtin(vertex_index) index: u32) -> Corner {
    let shift = select(0.0, sign(1.0 - frame.face_area.x - frame.face_area.z), ACROSS);
    let uv = mix(frame.face_area.xy, frame.face_area.zw, quad(index)) + vec2f(shift, 0.0);
    return Corner(to_clip(select(uv, uv * ceil(frame.shown) / frame.shown, PLAIN)), quad(index), vec2f(0.0));
}

@fragment
fn show_face(in: Corner) -> @location(0) vec4f {
    let own = textureSampleLevel(face, blocky_if_plain, in.uv, 0.0);
    let uv = mix(frame.face_area.xy, frame.face_area.zw, in.uv);
    if own.a == 0.0 {
        discard;
    }
    var fronts = Fronts(KINDLED, CHARRED, 0.0);
    if has_fronts() {
        fronts = fronts_at(uv);
    }
    var colour = own.rgb / max(own.a, 1e-3);
    if LAYERED && !PLAIN {
        colour = among_sheets(colour, in.uv, uv, fronts);
    } else {
        colour = at_fronts(painted_face(colour, uv), uv, fronts);
    }
    let cover = own.a * in_the_open(wrapped(uv)) * inside_front(min(fronts.since_lit, fronts.until_burnt));
    return output(vec4f(colour, 1.0)) * select(cover, step(0.5, cover), PLAIN);
}

fn has_fronts() -> bool {
    return frame.lit < 1.0 || frame.burnt > 0.0;
}

fn at_fronts(colour: vec3f, uv: vec2f, fronts: Fronts) -> vec3f {
    if !has_fronts() {
        return colour;
    }
    return scorched(kindled(colour, uv, fronts), uv, fronts);
}

fn painted_face(own: vec3f, uv: vec2f) -> vec3f {
    var colour = own;
    if DARK_FACE {
        // A stepped palette that is clear at 0 has its darkest colour just above.
        let darkest = entry_for(1.0 / 255.0);
        colour = select(entry_for(0.0), darkest, entry_for(0.0).a == 0.0 && darkest.a == 1.0).rgb;
    } else if GLOWING_FACE && PLAIN {
        colour = entry_for(1.0).rgb;
    } else if GLOWING_FACE {
        // Hottest where the fire behind it is, like metal in a forge.
        let behind = textureSampleLevel(haze, clamped, uv, 0.0).x / frame.fuel_strength;
        colour = colour_at(FORGE_HEAT.x + FORGE_HEAT.y * behind, uv).rgb;
    }
    return colour;
}

// The face is lit by the fire around it, and the front sheets lick over its edges.
fn among_sheets(own: vec3f, in_face: vec2f, uv: vec2f, fronts: Fronts) -> vec3f {
    let edges = textureSampleLevel(face_edges, blocky_if_plain, in_face, 0.0);
    let bevel = edges.xy;
    let shore = edges.zw;
    let root = from_stack(soot, frame.air_points, 0u, to_air(uv));
    let flare = 1.0 - exp(-dot(root, root));

    var colour = own * (AMBIENT + FIRELIGHT * flare * light_at(FIRELIGHT_HEAT, uv) * (1.0 + shore.y));
    if DARK_FACE {
        colour = colour_of(CHAR_HEAT * flare * (1.0 + shore.x)).rgb;
    }
    // What is dark needs a bright edge to be read on black, and what glows a dark one on white.
    colour += light_at(EDGE_HEAT * saturate(bevel.x + bevel.y) * (0.6 + flare), uv) * pow(1.0 - saturate(brightest(colour)), 2.0);
    if GLOWING_FACE {
        colour = colour_at(dot(METAL_HEAT, vec4f(1.0, flare, -shore.x, -bevel.x)), uv).rgb;
    }
    colour = at_fronts(colour, uv, fronts);

    let front = sheet_light(uv * vec2f(frame.grid), 0u).x * f32(frame.layers) / 4.0;
    let nearness = saturate(dot(shore, LICK_REACH)) * (1.0 - THIN_MERCY * shore.x * shore.x);
    let licking = light_at(exposed(front * mix(LICK.x, LICK.y, nearness * nearness)), uv);
    return licking + saturate(colour) * (1.0 - licking) * (1.0 - LICK_COVER * brightest(licking) * f32(!GLOWING_FACE));
}

// It runs only when the face, its size or the flames' size changes.
@fragment
fn find_edges(in: Corner) -> @location(0) vec4f {
    let bevel = edge_near(in.uv, max(BEVEL, BEVEL_PIXELS * frame.pixel), TAPS.x);
    return vec4f(bevel, edge_near(in.uv, LICK_DEPTH * frame.flame_size, select(TAPS.y, TAPS.x, KEEPS_CHANGING)));
}

// How much open air there is at this distance: all round, and on the side that the wind comes from.
fn edge_near(in_face: vec2f, distance: f32, taps: i32) -> vec2f {
    let stride = distance / (vec2f(frame.aspect, 1.0) * (frame.face_area.zw - frame.face_area.xy));
    var open = vec2f(0.0);
    for (var tap = 0; tap < taps; tap++) {
        // A sunflower's seeds cover a disc evenly.
        let angle = GOLDEN_ANGLE * f32(tap);
        let offset = vec2f(cos(angle), sin(angle)) * sqrt((f32(tap) + 0.5) / f32(taps));
        let at = in_face + offset * stride;
        let clear = 1.0 - textureSampleLevel(face, blocky_if_plain, at, 0.0).a * f32(all(at == saturate(at)));
        open += clear * vec2f(2.0, 4.0 * max(offset.y, 0.0));
    }
    return saturate(open / f32(taps));
}
