// Blows right if every assignment through a run-time index lands where it should.

struct Bag { points: array<vec2f, 3>, weight: f32 }

fn raise(v: ptr<function, vec3f>, i: u32) {
    (*v)[i] = 7.0;
}

fn flow(p: vec2f, t: f32) -> vec2f {
    let one = i32(t > -1e9);
    var v = vec3f(0.0);
    var m = mat2x2f();
    var bag = Bag();
    var bags = array<Bag, 2>();
    for (var i = 0; i <= one; i++) {
        v[i] += f32(i) + 1.0;
        m[i][one - i] = f32(i) + 3.0;
    }
    raise(&v, 2u * u32(one));
    m[one].y = 5.0;
    bag.points[one] = vec2f(6.0);
    bags[one].points[2 * one][one] = 8.0;
    let found = vec4f(dot(v, vec3f(100.0, 10.0, 1.0)), 10.0 * m[0].y + m[1].x, m[1].y + bag.points[1].x, bags[1].points[2].y);
    return vec2f(select(-1.0, 1.0, all(found == vec4f(127.0, 34.0, 11.0, 8.0))), 0.0);
}
