// The light of a face that stands among sheets: its embers, its bright edge and the flames in front of it.
// Like the flames, it is worked out once for each coloured square.

// How much a flare grows with the soot behind the face, and with the heat in front of it.
const FLARING = vec2f(3.0, 2.5);
// The fire's light on the face with no flare, what a flare adds, and what it adds to undersides.
const CAST = vec3f(0.35, 0.6, 0.35);
// How brightly the embers of a glowing face and of a dark one shine with no flare, and what a flare adds.
const GLOWING_EMBERS = vec2f(0.55, 1.0);
const DARK_EMBERS = vec2f(0.02, 0.1);
// The strength of the flames in front of a glowing face, and at most for each unit of its light, which spares its outline.
const GLOWING_LICKS = vec2f(1.4, 2.4);
// The heat of a bright edge with no flare, and what a flare adds.
const EDGE_HEAT = vec2f(0.37, 0.5);

// Stores that light, and how much of the fire's falls on the face.
@fragment
fn light_face(in: Corner) -> @location(0) vec4f {
    let uv = mix(frame.face_area.xy, frame.face_area.zw, in.uv);
    let cell = uv * vec2f(frame.grid);
    let study = textureLoad(face_study, vec2u(in.position.xy), 0);
    let behind = from_stack(soot, frame.air_points, 0u, to_air(uv)).yzw;
    let sootiness = FLARING.x * dot(behind, behind);
    let warmth = textureSampleLevel(levels, clamped, in_stack(cell, 0u), 0.0).x + SKIN;
    let flare = vec2f(1.0, 1.0 - exp(-sootiness * sootiness - FLARING.y * warmth * warmth));

    let ember = MOST_EMBER * study.y * study.y;
    let licks = sheet_light(cell, 0u).x * f32(frame.layers) / 4.0;
    if GLOWING_FACE {
        return colour_at(exposed(ember * dot(GLOWING_EMBERS, flare) + min(GLOWING_LICKS.x, GLOWING_LICKS.y * ember) * licks), uv);
    }
    let smoulder = select(0.0, ember * dot(DARK_EMBERS, flare), DARK_FACE);
    let level = mix(exposed(study.z * (licks + smoulder)), 1.0, study.x * dot(EDGE_HEAT, flare));
    return vec4f(select(light_at(level, uv), colour_at(level, uv).rgb, DARK_FACE), dot(CAST, vec3f(flare, flare.y * study.w)));
}
