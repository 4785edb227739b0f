// Packs all fuel to match each of the two heat textures: even rows for one, odd for the other.

// A hotspot's width, the steps that it holds for, the steps over which they start, and the share that is lit.
const SPOT_CELLS = 3u;
const SPOT_STEPS = 5u;
const SPOT_STAGGER = 64.0;
const LIT_SHARE = 0.62;

// Runs only when the fuel changes.
@compute @workgroup_size(8, 8)
fn lay_fuel(@builtin(global_invocation_id) id: vec3u) {
    pack_fuel(id.xy);
}

// Runs at every step, on the few rows that have hotspots.
@compute @workgroup_size(16, 4)
fn move_hotspots(@builtin(global_invocation_id) id: vec3u) {
    let first_row = u32(frame.mask_area.y * f32(frame.grid.y) + 0.5);
    pack_fuel(id.xy + vec2u(0u, first_row / 4u * 2u));
}

fn pack_fuel(texel: vec2u) {
    if any(texel >= textureDimensions(packed_fuel_out)) {
        return;
    }
    let first = 4 * vec2i(texel >> vec2u(0u, 1u)) - stagger(texel.y & 1u);
    var packed = vec4u(0u);
    let cell_size = 1.0 / vec2f(frame.grid);
    let cells = select(0, 16, is_near_fuel(vec2f(first + 2) * cell_size, 3.0 * cell_size));
    for (var index = 0; index < cells; index++) {
        packed = with_next_cell(packed, u32(255.0 * fuel_in(first + vec2i(index & 3, index >> 2u)) + 0.5));
    }
    textureStore(packed_fuel_out, texel, packed);
}

fn fuel_in(cell: vec2i) -> f32 {
    let uv = (vec2f(cell) + 0.5) / vec2f(frame.grid);
    // Two rows of the host's fuel, since one would burn in stripes.
    let hosts = max(hosts_fuel(uv, blocky_if_plain), hosts_fuel(uv + vec2f(0.0, 1.0 / f32(frame.grid.y)), blocky_if_plain));
    let is_lit = frame.hotspots == 0u || is_hotspot(u32(cell.x));
    let scenes = max(scene_fuel(uv, 0.0, blocky_if_plain), swept_fuel(uv, blocky_if_plain)) * f32(is_lit);
    return frame.fuel_strength * max(alight(uv, max(scenes, hosts)), painted_fuel(uv, blocky_if_plain));
}

// Each spot holds for some steps, so that a few light up and a few go out at every step.
fn is_hotspot(column: u32) -> bool {
    let spot = column / SPOT_CELLS;
    let turn = (frame.step_index + u32(random(spot, 0u).x * SPOT_STAGGER)) / SPOT_STEPS;
    return random(spot, turn + 1u).y < LIT_SHARE;
}
