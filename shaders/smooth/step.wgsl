// One step of the smooth rule, for 4×4 cells. block.wgsl has the pieces, and air.wgsl the inputs.

@compute @workgroup_size(8, 8)
fn step_heat(@builtin(global_invocation_id) id: vec3u) {
    let wind = air_over(id.xy);

    let source = shift(id.xy, wind);
    let mean = diagonal_average(source);
    let cooled = mean - wind.cooling;
    let burning = add_fuel(cooled, wind);

    store_block(id.xy, burning);
}
