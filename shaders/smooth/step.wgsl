// One step of the smooth rule, for 4×4 cells of one layer. block.wgsl has the pieces, and air.wgsl the inputs.

@compute @workgroup_size(8, 8)
fn step_heat(@builtin(global_invocation_id) id: vec3u) {
    let here = air_over(id.xy, id.z);

    let source = shift(id.xy, id.z, here);
    let mean = diagonal_average(source);
    let cooled = mean - here.cooling;
    let burning = add_fuel(cooled, here);

    store_block(id.xy, id.z, burning);
}
