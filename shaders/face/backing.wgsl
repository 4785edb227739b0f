// Draws the faces that lie behind the flames: paper, and a curtain.

// A curtain's heat in the dark, and the share of the heat in front of it that adds to that.
const CURTAIN_HEAT = vec2f(0.03, 0.25);

@fragment
fn show_backing(in: Corner) -> @location(0) vec4f {
    let own = face_at(in.uv);
    let fronts = fronts_at(in.uv);
    var colour = own.rgb / max(own.a, 1e-3);
    var cover = own.a * inside_front(fronts.until_burnt);
    if frame.face == FACE_CURTAIN {
        colour = colour_at(CURTAIN_HEAT.x + CURTAIN_HEAT.y * textureSampleLevel(haze, clamped, in.uv, 0.0).x, in.uv).rgb;
        // Its edges are soft, and hide under their flames.
        cover = smoothstep(0.0, KINDLED, min(fronts.since_lit, fronts.until_burnt));
    } else {
        colour = scorched(colour, in.uv, fronts);
    }
    cover *= in_the_open(in.uv);
    let shown = output(vec4f(colour, 1.0)) * select(cover, step(0.5, cover), PLAIN);
    return vec4f(shown.rgb, select(shown.a, 1.0, OPAQUE));
}
