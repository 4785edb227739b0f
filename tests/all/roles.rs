//! Fuel shaders and tints. What they share with flows is tested in `flows.rs`.

use lieska::{Catalogue, Offscreen, Preset, STEP, Scene, Size};

use crate::support::*;

const TINY: Size = Size::new(40, 40);

fn fuel(body: &str) -> String {
    format!("override at = 0.3; // -1..1 Where.\nfn fuel(p: vec2f, t: f32) -> f32 {{\n{body}\n}}")
}

fn tint(body: &str) -> String {
    format!("override at = 1.0; // 0..2\nfn tint(colour: vec3f, heat: f32, p: vec2f, t: f32) -> vec3f {{\n{body}\n}}")
}

#[test]
fn a_fuel_shader_burns_where_it_says_and_leaves_an_unbroken_trail() {
    let folder = Folder::new();
    let dot =
        folder.write("a.wgsl", fuel("return f32(distance(p, vec2f(at + 8.0 * t * f32(at < 0.0), -0.2)) < 0.04);"));
    for rule in ["smooth", "classic"] {
        let burn = |more: &str, steps: u32| heat(&format!("rule = '{rule}'\nfuel = '{dot}'\n{more}"), SMALL, steps);
        let still = burn("", 3);
        assert!((still.weighted(|x, _| x) - 0.3).abs() < 0.01 && (still.weighted(|_, y| y) + 0.19).abs() < 0.02);
        let trail = burn("at = -0.6", 8);
        assert!((70..220).all(|x| (100..135).any(|y| trail.at(x, y) > 40)), "{rule}");
    }
}

#[test]
fn a_tint_colours_flames_glow_and_sparks_and_leaves_the_background() {
    let folder = Folder::new();
    let file = folder.write("a.wgsl", tint("return vec3f(0.0, at * f32(p.x < 0.0), f32(p.x >= 0.0));"));
    for start in ["version = 2\nsparks = 999\nfuel = 'line'", "text = 'Hi'", "rule = 'classic'"] {
        let mut screen = Offscreen::new(&GPU, scene(&format!("{start}\ntint = '{file}'")), SMALL, true).unwrap();
        let pixels = screen.advance(STEP * 40).and_then(|()| screen.picture()).unwrap();
        let most = |channel: usize, columns: std::ops::Range<u32>| {
            SMALL
                .points()
                .zip(pixels.chunks(4))
                .filter(|((x, _), _)| columns.contains(x))
                .map(|(_, p)| p[channel])
                .max()
                .unwrap()
        };
        assert!(
            most(0, 0..320) < 30 && most(1, 0..160) > 200 && most(2, 160..320) > 200 && most(3, 0..3) < 9,
            "{start}"
        );
    }
}

#[test]
fn each_shader_has_its_own_parameters_and_keeps_them_when_another_is_replaced() {
    let folder = Folder::new();
    let (a, b) = (folder.write("a.wgsl", fuel("return at;")), folder.write("b.wgsl", tint("return colour * at;")));
    let mut preset = Preset::parse(&format!(
        "version = 2\nflow = 'wave'\nsway = 2\nfuel = '{a}'\ntint = '{b}'\nat = 0.5\ntint-at = 2"
    ))
    .unwrap();
    preset.set("flow", "up").unwrap();
    let scene = Scene::load(&preset).unwrap();
    assert_eq!(
        Vec::from_iter(scene.parameters().map(|(one, value)| (&*one.key, value))),
        [("at", 0.5), ("tint-at", 2.0)]
    );
    assert_mentions(&text(&folder.run("check b.wgsl")), &["at = 1", "0 to 2"]);
    assert_mentions(&text(&folder.run("check a.wgsl")), &["at = 0.3", "Where."]);
}

#[test]
fn they_get_the_guard_and_the_errors_of_a_flow() {
    let folder = Folder::new();
    let endless = "var x = 0.5; while x > -1.0 { x = fract(x + 0.1); } let nan = sqrt(-1.0 - x);";
    folder.write("a.wgsl", fuel(&format!("{endless} return select(nan, 1e30, p.x > 0.0);")));
    folder.write("b.wgsl", tint(&format!("{endless} return vec3f(nan, 1e30, -5.0);")));
    let pixels = &folder.frames("--fuel a.wgsl --tint b.wgsl --warmup 3", TINY).0[0];
    assert!(Heat::alpha(pixels, TINY).weighted(|x, _| x) > 0.15 && pixels.chunks(4).any(|p| p[..3] == [0, 255, 0]));

    folder.write("a.wgsl", fuel("return oops;"));
    assert_mentions(&folder.fail(1, "render --fuel a.wgsl -o -"), &["a.wgsl:3:8", "oops"]);
    folder.write("b.wgsl", "fn tint(c: vec3f) -> vec3f { return c; }");
    assert_mentions(&folder.fail(1, "check b.wgsl"), &["fn tint(colour: vec3f, heat: f32, p: vec2f, t: f32) -> vec3f"]);
    folder.write("in/a.wgsl", format!("//! obstacle = '../secret.png'\n{}", fuel("return 1.0;")));
    folder.draw("secret.png", 9, 9, |x, _| [0, 0, 0, 255 * u8::from(x > 4)]);
    assert_mentions(&folder.fail(1, "render --fuel in/a.wgsl -o -"), &["secret.png", "outside its folder"]);
}

#[test]
fn the_lessons_and_shaders_that_never_repeat_close_a_loop() {
    let folder = Folder::new();
    folder.write("a.wgsl", fuel("return f32(distance(p, vec2f(0.3 * t - 0.1, -0.2)) < 0.1);"));
    folder.write("b.wgsl", tint("return colour * vec3f(1.0, t, 1.0);"));
    let shaders = |set: Catalogue| set.names().into_iter().filter(move |name| set.text(name).is_ok());
    for (fuel, tint) in shaders(Catalogue::Fuels).zip(shaders(Catalogue::Tints)).chain([("a.wgsl", "b.wgsl")]) {
        let (frames, said) = folder.frames(&format!("--fuel {fuel} --tint {tint} --loop --seconds 0.7 --fps 30"), TINY);
        assert!(said.lines().count() == 1 && frames[0] != frames[10], "{fuel} {tint}: {said}");
    }
}
