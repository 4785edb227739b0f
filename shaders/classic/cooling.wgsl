// Makes the levels that the step subtracts, packed like the heat. It runs only when they change.
// Random, constant and no cooling are maps too, so the step has one path for all.

// A generated map's mean and deviation, in levels, at a strength and a contrast of 1.
const MEAN_LEVEL = 0.2;
const DEVIATION = 1.6;

@compute @workgroup_size(8, 8)
fn lay_cooling(@builtin(global_invocation_id) id: vec3u) {
    // The map repeats a block past its edges, so that a block never has to wrap.
    if any(vec2i(4u * id.xy) >= frame.map_size + 4) {
        return;
    }
    var packed = vec4u(0u);
    for (var index = 0u; index < 16u; index++) {
        let cell = (4u * id.xy + vec2u(index & 3u, index >> 2u)) % vec2u(frame.map_size);
        packed = with_next_cell(packed, min(u32(levels_at(cell) + ceil(frame.quench * 255.0 / 60.0)), 255u));
    }
    textureStore(cooling_map_out, id.xy, packed);
}

// Before it is rounded down.
fn levels_at(cell: vec2u) -> f32 {
    let strength = frame.cooling_strength;
    switch frame.cooling_kind {
        case COOLING_MAP: {
            let pattern = pattern_at(vec2f(cell) * frame.map_step);
            // Random rounding keeps the fractions of a level, on average. Heat meets every fourth
            // row of the scrolling map, so four rows round alike, or the flame would be striped.
            let rounding = from_table(cell.y / 4u * frame.map_period + cell.x);
            return max(MEAN_LEVEL + DEVIATION * frame.cooling_contrast * pattern, 0.0) * strength + rounding;
        }
        case COOLING_IMAGE: {
            return textureLoad(cooling_table, cell, 0).r * strength + 0.5;
        }
        case COOLING_RANDOM: {
            return textureLoad(cooling_table, cell, 0).r * (2.0 * strength + 1.0);
        }
        default: {
            return select(0.0, strength + 0.5, frame.cooling_kind == COOLING_CONSTANT);
        }
    }
}

fn from_table(index: u32) -> f32 {
    let width = textureDimensions(cooling_table).x;
    return textureLoad(cooling_table, vec2u(index % width, index / width), 0).r;
}

// By hand, since samplers round differently from one GPU to the next.
fn pattern_at(place: vec2f) -> f32 {
    let corner = vec2u(place);
    let share = fract(place);
    let top = mix(texel_at(corner), texel_at(corner + vec2u(1u, 0u)), share.x);
    return mix(top, mix(texel_at(corner + vec2u(0u, 1u)), texel_at(corner + 1u), share.x), share.y);
}

fn texel_at(texel: vec2u) -> f32 {
    return textureLoad(cooling_tile, texel % textureDimensions(cooling_tile), 0).r;
}
