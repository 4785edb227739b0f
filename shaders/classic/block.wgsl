// The pieces of the classic step, each for a block of 4×4 cells at once.
// Sums spread a word's four bytes over two words, so that one addition serves two cells.

override DIAGONAL = true;
override ORTHOGONAL = false;
override CENTRE = false;

const EVEN_BYTES = vec4u(0x00ff00ffu);

// 8×8 cells.
struct Window {
    top_left: vec4u,
    top_right: vec4u,
    bottom_left: vec4u,
    bottom_right: vec4u,
}

struct Air {
    // Where the heat goes: -1, 0 or 1 on each axis, y down.
    direction: vec2i,
    is_doused: bool,
    has_fuel: bool,
}

// A block with 16 bits for each cell.
struct Sum {
    even: vec4u,
    odd: vec4u,
}

fn air_over(block: vec2u) -> Air {
    let texel = textureLoad(air, vec2i((vec2f(4u * block) + 0.5) / f32(frame.air_spacing)), 0);
    return Air(bitcast<vec2i>(texel.xy), texel.z != 0u, texel.w != 0u);
}

// The block and two cells all round it, with the fuel lit.
fn add_fuel(block: vec2u, wind: Air) -> Window {
    // A texel off the grid only ever feeds cells that `without_border` clears, so any value will do.
    let near = vec2i(block) + i32(frame.side) - 1;
    let at = clamp(vec4i(near, near + 1), vec4i(0), vec2i((frame.grid + 1u) >> vec2u(2u)).xyxy);
    let cells = Window(textureLoad(heat, at.xy, 0), textureLoad(heat, at.zy, 0), textureLoad(heat, at.xw, 0), textureLoad(heat, at.zw, 0));
    // Reading the fuel would be a third of all the bytes that a step moves.
    if !wind.has_fuel {
        return cells;
    }
    return Window(
        fuelled(cells.top_left, at.xy),
        fuelled(cells.top_right, at.zy),
        fuelled(cells.bottom_left, at.xw),
        fuelled(cells.bottom_right, at.zw),
    );
}

// Where in that window the block's heat comes from.
fn shift(wind: Air) -> vec2i {
    return 2 - wind.direction;
}

fn diagonal_average(window: Window, source: vec2i) -> vec4u {
    var sum = Sum();
    if DIAGONAL {
        sum = plus_opposites(plus_opposites(sum, window, source, vec2i(1, 1)), window, source, vec2i(1, -1));
    }
    if ORTHOGONAL {
        sum = plus_opposites(plus_opposites(sum, window, source, vec2i(1, 0)), window, source, vec2i(0, 1));
    }
    if CENTRE {
        sum = plus(sum, cut(window, source));
    }
    let count = 4u * u32(DIAGONAL) + 4u * u32(ORTHOGONAL) + u32(CENTRE);
    return divided(sum.even, count) | (divided(sum.odd, count) << vec4u(8u));
}

// The scrolled cooling map under the cells that the heat comes from.
fn cooling(block: vec2u, wind: Air) -> vec4u {
    let scrolled = first_cell(block) - wind.direction * (1 + frame.map_scroll) + frame.map_jump;
    let cell = vec2i(vec2u(scrolled + 8 * frame.map_size) % vec2u(frame.map_size));
    let texel = cell >> vec2u(2u);
    let window = Window(
        textureLoad(cooling_map, texel, 0),
        textureLoad(cooling_map, texel + vec2i(1, 0), 0),
        textureLoad(cooling_map, texel + vec2i(0, 1), 0),
        textureLoad(cooling_map, texel + vec2i(1, 1), 0),
    );
    return cut(window, cell & vec2i(3));
}

// Subtracts cell from cell, stopping at 0.
fn subtract(a: vec4u, b: vec4u) -> vec4u {
    return subtract_even(a, b) | (subtract_even(a >> vec4u(8u), b >> vec4u(8u)) << vec4u(8u));
}

// The grid's outermost cells stay cold, and so do the cells whose heat would come from them.
fn without_border(cells: vec4u, block: vec2u, wind: Air) -> vec4u {
    let first = 1 + max(wind.direction, vec2i(0)) - first_cell(block);
    let end = vec2i(frame.grid) - 1 + min(wind.direction, vec2i(0)) - first_cell(block);
    let index = vec4i(0, 1, 2, 3);
    let bytes = vec4u(0xffu, 0xff00u, 0xff0000u, 0xff000000u);
    let columns = select(vec4u(0u), bytes, (index >= vec4i(first.x)) & (index < vec4i(end.x)));
    let kept = select(columns.x | columns.y | columns.z | columns.w, 0u, wind.is_doused);
    return select(vec4u(0u), cells & vec4u(kept), (index >= vec4i(first.y)) & (index < vec4i(end.y)));
}

fn fuelled(cells: vec4u, texel: vec2i) -> vec4u {
    let lit = textureLoad(packed_fuel, vec2i(texel.x, 2 * texel.y + i32(frame.side)), 0);
    return lit + subtract(cells, lit);
}

// The 4×4 cells that start at `corner`, from (0, 0) to (4, 4).
fn cut(window: Window, corner: vec2i) -> vec4u {
    let left = rows_from(window.top_left, window.bottom_left, corner.y);
    let right = rows_from(window.top_right, window.bottom_right, corner.y);
    // In two halves, because a shift by 32 bits would shift by none.
    let half = vec4u(4u * u32(corner.x));
    return ((left >> half) >> half) | ((right << (16u - half)) << (16u - half));
}

fn rows_from(top: vec4u, bottom: vec4u, row: i32) -> vec4u {
    let even = select(top, vec4u(top.zw, bottom.xy), row >= 2);
    let odd = vec4u(even.yzw, select(bottom.x, bottom.z, row >= 2));
    return select(select(even, odd, (row & 1) != 0), bottom, row == 4);
}

fn plus_opposites(sum: Sum, window: Window, centre: vec2i, offset: vec2i) -> Sum {
    return plus(plus(sum, cut(window, centre + offset)), cut(window, centre - offset));
}

fn plus(sum: Sum, cells: vec4u) -> Sum {
    return Sum(sum.even + (cells & EVEN_BYTES), sum.odd + ((cells >> vec4u(8u)) & EVEN_BYTES));
}

// Rounds down. Multiplying by the reciprocal, rounded up, is exact for sums of up to nine bytes.
fn divided(sums: vec4u, count: u32) -> vec4u {
    let reciprocal = (0xffffu + count) / count;
    let low = ((sums & vec4u(0xffffu)) * reciprocal) >> vec4u(16u);
    return low | (((sums >> vec4u(16u)) * reciprocal) & vec4u(0xffff0000u));
}

// A ninth bit above each byte survives the subtraction only where nothing had to be borrowed.
fn subtract_even(a: vec4u, b: vec4u) -> vec4u {
    let ninth = vec4u(0x01000100u);
    let difference = ((a & EVEN_BYTES) | ninth) - (b & EVEN_BYTES);
    let survived = difference & ninth;
    return difference & (survived - (survived >> vec4u(8u)));
}
