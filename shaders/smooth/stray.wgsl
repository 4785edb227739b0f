// How far the gas has strayed from the flow's own course. The folds are read that far off, so they stretch
// and curl as the gas has. It is smooth enough to be kept at the air points only.

// How quickly old gas and young forget it, in a second. That keeps the folds taut, and loops exact. With much
// less, a loop takes longer to settle than its heat does.
const FORGETTING = vec2f(8.5, 34.0);

// Stores the way from the gas back to its place on that course, in picture heights, and the course.
@compute @workgroup_size(8, 8)
fn carry_stray(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.air_points) {
        return;
    }
    let p = to_heights(vec2f(id.xy * frame.air_spacing) / vec2f(frame.grid));
    let usual = textureLoad(course, id.xy, 0);
    let heading = usual.xy;
    let blown = textureLoad(wind, id.xy, 0);
    let moved = blown.xy * frame.dt;
    let before = from_stack(stray, frame.air_points, 0u, to_air(to_fractions(p - moved))).xy;
    let now = before + heading * frame.speed * frame.surge * frame.dt - moved;
    let forgetting = mix(FORGETTING.x, FORGETTING.y, blown.z) * frame.flame_rate;
    // What it never forgets is its slow start, so folds speed up and lengthen as they rise.
    textureStore(stray_out, id.xy, vec4f(mix(usual.zw, now, exp(-forgetting * frame.dt)), heading));
}

@compute @workgroup_size(8, 8)
fn resample_stray(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < frame.air_points) {
        let points = textureDimensions(stray);
        let at = vec2f(id.xy * (points - 1u)) / vec2f(frame.air_points - 1u) + 0.5;
        // A new shape stretches the flames, so their folds start out stretched too.
        let narrowing = select(f32(frame.old_grid.x) / f32(frame.old_grid.y) - frame.aspect, 0.0, WRAP);
        let moved = narrowing * (f32(id.x * frame.air_spacing) / f32(frame.grid.x) - 0.5);
        textureStore(stray_out, id.xy, from_stack(stray, points, 0u, at) + vec4f(moved, 0.0, 0.0, 0.0));
    }
}
