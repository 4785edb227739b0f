// Draws an image or text in its fire.

// If neither, it has its own colours.
override DARK_FACE = false;
override GLOWING_FACE = false;
// Whether this pass draws it while fronts cross it, or at all other times. Their code is slow even where it is skipped.
override FRONTS = false;

// A glowing face's heat with no fire behind it, and what a full fire adds.
const FORGE_HEAT = vec2f(0.72, 0.32);

// Among sheets: the light on its own colours with no fire, what a flare adds, and that light's heat.
const AMBIENT = 0.66;
const FIRELIGHT = 0.37;
const FIRELIGHT_HEAT = 0.8;
// Flames in front of it take away the colours that they lack. If they hid it all alike, white would turn grey.
const LICK_FILTER = 1.1;

@vertex
fn face_quad(@builtin(vertex_index) index: u32) -> Corner {
    let shift = select(0.0, sign(1.0 - frame.face_area.x - frame.face_area.z), ACROSS);
    let is_due = FRONTS == (frame.lit < 1.0 || frame.burnt > 0.0);
    let uv = mix(frame.face_area.xy, frame.face_area.zw, quad(index) * f32(is_due)) + vec2f(shift, 0.0);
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
    if FRONTS {
        fronts = fronts_at(uv);
    }
    var colour = own.rgb / max(own.a, 1e-3);
    if LAYERED && !PLAIN {
        colour = among_sheets(colour, in.uv, uv);
    } else {
        colour = painted_face(colour, uv);
    }
    if FRONTS {
        colour = scorched(kindled(colour, uv, fronts), uv, fronts);
    }
    let cover = own.a * in_the_open(wrapped(uv)) * inside_front(min(fronts.since_lit, fronts.until_burnt));
    return output(vec4f(colour, 1.0)) * select(cover, step(0.5, cover), PLAIN);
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

fn among_sheets(own: vec3f, in_face: vec2f, uv: vec2f) -> vec3f {
    let light = textureSampleLevel(face_light, blocky_if_plain, in_face, 0.0);
    if DARK_FACE || GLOWING_FACE {
        return light.rgb;
    }
    let lit = own * (AMBIENT + FIRELIGHT * light.a * light_at(FIRELIGHT_HEAT, uv));
    return light.rgb + lit * (1.0 - light.rgb) * saturate(1.0 - LICK_FILTER * (brightest(light.rgb) - light.rgb));
}
