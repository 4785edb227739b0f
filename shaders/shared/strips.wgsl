// The quads that draw the picture in upright strips. From the top, a strip is dark, glowing, hot,
// glowing and dark, and each part pays only for what it shows.

// Whether the target has a texel for each cell, or for each coloured square.
override OFFSCREEN = false;
// If not, all of the picture counts as hot.
override SKIPS_COLD = true;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) cell: vec2f,
}

@vertex
fn whole_picture(@builtin(vertex_index) index: u32) -> Corner {
    return Corner(to_clip(quad(index)), quad(index), vec2f(0.0));
}

@vertex
fn hot_parts(@builtin(vertex_index) index: u32, @builtin(instance_index) strip: u32) -> Corner {
    return on_squares(index, corner_of(index, strip, vec2u(2u, 3u)));
}

@vertex
fn lit_parts(@builtin(vertex_index) index: u32, @builtin(instance_index) strip: u32) -> Corner {
    return on_squares(index, corner_of(index, strip, vec2u(1u, 4u)));
}

@vertex
fn glowing_parts(@builtin(vertex_index) index: u32, @builtin(instance_index) part: u32) -> Corner {
    return on_squares(index, corner_of(index, part / 2u, vec2u(1u, 2u) + 2u * (part % 2u)));
}

fn dark_part(index: u32, part: u32) -> Corner {
    return on_squares(index, corner_of(index, part / 2u, vec2u(0u, 1u) + 4u * (part % 2u)));
}

// A corner of the part between two of a strip's six borders. Equal parts side by side are one quad.
fn corner_of(index: u32, strip: u32, part: vec2u) -> vec2f {
    let count = textureDimensions(strips).x;
    let ends = ends_of(strip, part);
    if ends.x == ends.y || (strip > 0u && all(ends_of(strip - 1u, part) == ends)) {
        return vec2f(-1.0);
    }
    var side = strip + (index & 1u);
    while side > strip && side < count && all(ends_of(side, part) == ends) {
        side++;
    }
    return vec2f(f32(side) / f32(count), select(ends.x, ends.y, index > 1u));
}

fn ends_of(strip: u32, part: vec2u) -> vec2f {
    let inner = select(vec4f(0.0, 0.0, 1.0, 1.0), textureLoad(strips, vec2u(strip, 0u), 0), SKIPS_COLD);
    let borders = array(0.0, inner.x, inner.y, inner.z, inner.w, 1.0);
    return vec2f(borders[part.x], borders[part.y]);
}

fn on_squares(index: u32, corner: vec2f) -> Corner {
    let squares = ceil(frame.shown);
    // Filtering reads a texel past the edge of what it enlarges.
    let whole = round(corner * squares + select(vec2f(0.0), 2.0 * quad(index) - 1.0, OFFSCREEN)) / squares;
    // The last square of a row or a column may be cut short.
    let shown = select(frame.shown / squares, vec2f(1.0), OFFSCREEN);
    let uv = clamp(whole, vec2f(0.0), shown);
    return Corner(to_clip(uv / shown), uv, uv * vec2f(frame.grid));
}

fn quad(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u));
}

fn to_clip(uv: vec2f) -> vec4f {
    return vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);
}
