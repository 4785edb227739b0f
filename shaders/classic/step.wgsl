// One step of the classic rule, for 4×4 cells. block.wgsl has the pieces.
// To learn the rule, read textbook/classic.wgsl, which gives the same bits one cell at a time.

@compute @workgroup_size(8, 8)
fn step_heat(@builtin(global_invocation_id) id: vec3u) {
    let wind = air_over(id.xy);

    let burning = add_fuel(id.xy, wind);
    let source = shift(wind);
    let mean = diagonal_average(burning, source);
    let cooled = subtract(mean, cooling(id.xy, wind));

    store_packed(id.xy, without_border(cooled, id.xy, wind));
}
