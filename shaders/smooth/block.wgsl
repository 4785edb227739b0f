// The pieces of the smooth step, each for a block of 4×4 cells at once.
// One window of 6×6 cells serves the whole block, which is what makes the step fast.

// Neighbours within a cell or so fit in that window. Wider ones need a window each.
override WIDE = false;
override LAYERED = false;
// How fast sheets burn inwards, in picture heights a second, and how fast young ones swell for each unit of flicker.
const BURN_SPEED = 0.06;
const SWELLING = 0.13;
const NARROW_VARIANCE = 0.25;

struct Air {
    // How far away each cell's heat was a step ago, in cells.
    back_x: mat4x4f,
    back_y: mat4x4f,
    cooling: mat4x4f,
    fuel: mat4x4f,
    cover: mat4x4f,
    // How many cells a sheet burns inwards.
    burn: f32,
}

// Where each cell's heat comes from: a block of whole cells, and each cell's offset from its own.
struct Source {
    first: vec2i,
    layer: u32,
    x: mat4x4f,
    y: mat4x4f,
    burn: f32,
}

// A row of the window, as seen by four cells side by side.
struct Row {
    left: vec4f,
    middle: vec4f,
    right: vec4f,
}

fn air_over(block: vec2u, layer: u32) -> Air {
    let per_cell = 1.0 / f32(frame.air_spacing);
    let first = (vec2f(first_cell(block)) + 0.5) * per_cell;
    let point = vec2i(first) + vec2i(0, i32(layer * frame.air_points.y));
    let x = fract(first.x) + vec4f(0.0, 1.0, 2.0, 3.0) * per_cell;
    let y = fract(first.y) + vec4f(0.0, 1.0, 2.0, 3.0) * per_cell;
    let a = textureLoad(air, point, 0);
    let b = textureLoad(air, point + vec2i(1, 0), 0);
    let c = textureLoad(air, point + vec2i(0, 1), 0);
    let d = textureLoad(air, point + vec2i(1, 1), 0);
    let burning = vec4u(a.w, b.w, c.w, d.w);
    return Air(
        between(bitcast<vec4f>(vec4u(a.x, b.x, c.x, d.x)), x, y),
        between(bitcast<vec4f>(vec4u(a.y, b.y, c.y, d.y)), x, y),
        between(bitcast<vec4f>(vec4u(a.z, b.z, c.z, d.z)), x, y),
        between(vec4f(burning & vec4u(0xffffu)) * (1.0 / HOTTEST), x, y),
        between(vec4f(burning >> vec4u(16u)) * (1.0 / HOTTEST), x, y),
        burn_at(vec2i(first)),
    );
}

fn burn_at(point: vec2i) -> f32 {
    if !LAYERED {
        return 0.0;
    }
    let speed = BURN_SPEED - SWELLING * frame.flicker * sqrt(textureLoad(wind, point, 0).z);
    return speed * sqrt(frame.flame_size) * frame.dt * f32(frame.grid.y);
}

fn shift(block: vec2u, layer: u32, here: Air) -> Source {
    return source_at(first_cell(block), layer, here.back_x, here.back_y, here.burn);
}

fn diagonal_average(source: Source) -> mat4x4f {
    if !WIDE {
        return average_in_window(source, frame.variance);
    }
    let narrow = min(frame.variance, NARROW_VARIANCE);
    let reach = each(sqrt(frame.variance - narrow));
    var sum = each(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let x = source.x + reach * f32(2 * (corner & 1) - 1);
        let y = source.y + reach * f32((corner & 2) - 1);
        sum += average_in_window(source_at(source.first, source.layer, x, y, source.burn), narrow);
    }
    return sum * 0.25;
}

fn add_fuel(rows: mat4x4f, here: Air) -> mat4x4f {
    return mat4x4f(
        fuelled(rows[0], here.fuel[0], here.cover[0]),
        fuelled(rows[1], here.fuel[1], here.cover[1]),
        fuelled(rows[2], here.fuel[2], here.cover[2]),
        fuelled(rows[3], here.fuel[3], here.cover[3]),
    );
}

fn fuelled(cooled: vec4f, level: vec4f, cover: vec4f) -> vec4f {
    let row = max(cooled, vec4f(0.0));
    // Sheets get the cover of a quarter of the step, which is straighter between air points.
    let open = (1.0 - cover) * (1.0 - cover);
    return row + select(cover, 1.0 - open * open, LAYERED) * max(level - row, vec4f(0.0));
}

fn between(corners: vec4f, x: vec4f, y: vec4f) -> mat4x4f {
    let top = corners.x + (corners.y - corners.x) * x;
    let down = corners.z + (corners.w - corners.z) * x - top;
    return mat4x4f(top + down * y.x, top + down * y.y, top + down * y.z, top + down * y.w);
}

fn each(value: f32) -> mat4x4f {
    return mat4x4f(vec4f(value), vec4f(value), vec4f(value), vec4f(value));
}

fn source_at(first: vec2i, layer: u32, x: mat4x4f, y: mat4x4f, burn: f32) -> Source {
    let whole = floor(0.5 * vec2f(x[1].y + x[2].z, y[1].y + y[2].z) + 0.5);
    return Source(first + vec2i(whole), layer, x - each(whole.x), y - each(whole.y), burn);
}

fn average_in_window(source: Source, variance: f32) -> mat4x4f {
    let corner = source.first - 1;
    let texel = corner >> vec2u(2u, 1u);
    let origin = vec2i(layer_origin(source.layer, frame.grid));
    let a = two_rows(origin, texel, corner.x);
    let b = two_rows(origin, texel + vec2i(0, 1), corner.x);
    let c = two_rows(origin, texel + vec2i(0, 2), corner.x);
    let d = two_rows(origin, texel + vec2i(0, 3), corner.x);
    let is_odd = (corner.y & 1) != 0;
    let row0 = unpack_row(select(a[0], a[1], is_odd));
    let row1 = unpack_row(select(a[1], b[0], is_odd));
    let row2 = unpack_row(select(b[0], b[1], is_odd));
    let row3 = unpack_row(select(b[1], c[0], is_odd));
    let row4 = unpack_row(select(c[0], c[1], is_odd));
    let row5 = unpack_row(select(c[1], d[0], is_odd));
    return mat4x4f(
        average_row(row0, row1, row2, source.x[0], source.y[0], variance, source.burn),
        average_row(row1, row2, row3, source.x[1], source.y[1], variance, source.burn),
        average_row(row2, row3, row4, source.x[2], source.y[2], variance, source.burn),
        average_row(row3, row4, row5, source.x[3], source.y[3], variance, source.burn),
    ) * (1.0 / HOTTEST);
}

// Six cells of each of a texel's two rows, from `column` on, still packed in pairs.
fn two_rows(origin: vec2i, texel: vec2i, column: i32) -> array<vec3u, 2> {
    let a = clamped_load(origin, texel);
    let b = clamped_load(origin, texel + vec2i(1, 0));
    let c = clamped_load(origin, texel + vec2i(2, 0));
    return array(six_cells(vec4u(a.xy, b.xy), c.x, column), six_cells(vec4u(a.zw, b.zw), c.z, column));
}

fn clamped_load(origin: vec2i, texel: vec2i) -> vec4u {
    let last = vec2i((frame.grid - 1u) >> vec2u(2u, 1u));
    let column = select(texel.x, i32(u32(texel.x + 1024 * (last.x + 1)) % u32(last.x + 1)), WRAP);
    return textureLoad(heat, origin + clamp(vec2i(column, texel.y), vec2i(0), last), 0);
}

fn six_cells(pairs: vec4u, next: u32, column: i32) -> vec3u {
    let near = select(pairs, vec4u(pairs.yzw, next), (column & 2) != 0);
    return select(near.xyz, (near.xyz >> vec3u(16u)) | (near.yzw << vec3u(16u)), (column & 1) != 0);
}

fn unpack_row(pairs: vec3u) -> Row {
    let even = vec3f(vec3i(pairs & vec3u(0xffffu)));
    let odd = vec3f(vec3i(pairs >> vec3u(16u)));
    let left = vec4f(even.x, odd.x, even.y, odd.y);
    return Row(left, vec4f(left.yzw, even.z), vec4f(left.zw, even.z, odd.z));
}

// The mean of the four diagonal neighbours of (x, y), on the parabolas through 3×3 cells.
// Parabolas keep edges sharp, where straight lines would blur them a little more at every step.
fn average_row(above: Row, level: Row, below: Row, x: vec4f, y: vec4f, variance: f32, burn: f32) -> vec4f {
    let column = Row(parabola(above, x, variance), parabola(level, x, variance), parabola(below, x, variance));
    let mean = parabola(column, y, variance);
    if !LAYERED {
        return mean;
    }
    // The mean leans to the cold side, so a sheet burns inwards. That leaves cusps between hollows.
    // Leaning the other way leaves round bulges.
    let across = level.right - level.left;
    let down = column.right - column.left;
    return mean - 0.5 * burn * sqrt(across * across + down * down);
}

// The mean of the two values that lie the root of `variance` to either side of `at`.
fn parabola(row: Row, at: vec4f, variance: f32) -> vec4f {
    // The limits keep the weights from amplifying anything where the flow tears.
    let offset = clamp(at, vec4f(-1.0), vec4f(1.0));
    let bend = min(offset * offset + variance, vec4f(1.0));
    return row.middle + (0.5 * offset) * (row.right - row.left) + bend * (0.5 * (row.left + row.right) - row.middle);
}
