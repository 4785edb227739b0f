//! Boxes, canvases, obstacles, a logo with text, and wrapping.

use lieska::{Catalogue, Offscreen, STEP, Size};

use crate::support::*;

fn picture(toml: &str, size: Size, steps: u32) -> Vec<u8> {
    let mut screen = Offscreen::new(&GPU, scene(&format!("version = 2\nsize = '{size}'\n{toml}")), size, true).unwrap();
    screen.advance(STEP * steps).and_then(|()| screen.picture()).unwrap()
}

/// The left, top, right and bottom of the pixels that pass the test.
fn bounds(pixels: &[u8], size: Size, test: impl Fn(&[u8]) -> bool) -> [u32; 4] {
    let found = size.points().zip(pixels.chunks(4)).filter(|(_, pixel)| test(pixel));
    found.fold([u32::MAX, u32::MAX, 0, 0], |[l, t, r, b], ((x, y), _)| [l.min(x), t.min(y), r.max(x + 1), b.max(y + 1)])
}

#[test]
fn a_logo_on_a_canvas_burns_at_exactly_its_own_pixels() {
    let (folder, size) = (Folder::new(), Size::new(1920, 1080));
    let is_ink = |x: u32, y: u32| (1501..1790).contains(&x) && (77..212).contains(&y) && !(x + y).is_multiple_of(7);
    let logo = folder.draw("a.png", 1920, 1080, |x, y| [255, 0, 0, 255 * u8::from(is_ink(x, y))]);
    let toml = format!("fuel = '{logo}'\nfuel-fit = 'canvas'");
    assert_eq!(scene(&toml).settings().size, size);
    let shown = Heat::alpha(&picture(&toml, size, 0), size);
    assert!(size.points().all(|(x, y)| shown.at(x, y) == 255 * u8::from(is_ink(x, y))));
    let square = Size::new(480, 480);
    let [left, top, ..] = bounds(&picture(&toml, square, 0), square, |pixel| pixel[3] > 100);
    assert_eq!([left, top], [375, 124]);
}

#[test]
fn a_box_places_any_fuel() {
    let folder = Folder::new();
    let logo = folder.draw("a.png", 30, 30, |x, y| [0, 0, 0, 255 * u8::from(x > 4 && y > 4)]);
    let all = folder.write("a.wgsl", "fn fuel(p: vec2f, t: f32) -> f32 { return 1.0; }");
    let shapes = Catalogue::Fuels.names().into_iter().filter(|&name| name != "none");
    for fuel in shapes.chain([&*logo, &*all]).map(|fuel| format!("fuel = '{fuel}'")).chain(["text = 'Hi'".into()]) {
        let lit = heat(&format!("size = '320x180'\nfuel-box = [200, 20, 90, 60]\n{fuel}"), SMALL, 1);
        let pixels: Vec<u8> = lit.values.iter().flat_map(|&value| [value; 4]).collect();
        let [left, top, right, bottom] = bounds(&pixels, SMALL, |pixel| pixel[0] > 10);
        assert!(
            left >= 195 && top >= 14 && right <= 295 && bottom <= 85 && right > 0,
            "{fuel}: {left} {top} {right} {bottom}"
        );
    }
    let corner = |radius: f32| {
        heat(&format!("fuel = 'frame'\nfuel-box = '25%,25%,50%,50%'\ncorner = {radius}"), SMALL, 1).at(80, 134)
    };
    assert!(corner(0.0) > 20 && corner(0.15) == 0);
}

#[test]
fn a_bad_box_is_named() {
    assert_mentions(&error("fuel-box = '1,2,3'"), &["fuel-box", "1,2,3", "x,y,width,height"]);
    assert_mentions(&error("fuel-box = '0.2,0.2,0.5,0.5'"), &["fuel-box", "50%"]);
    assert!(picture("text = 'Hi'\nfuel-box = '9,9,99,99'\nobstacle = 'fuel-box'", SMALL, 0).contains(&255));
    assert_mentions(&error("fuel-box = '1,2,0,4'"), &["fuel-box", "above 0"]);
    assert_mentions(&error("fuel-box = '1380,740,480,270'"), &["1380,740,480,270", "outside", "1280x720"]);
    assert_mentions(&error("obstacle = '9,9,nan,9'"), &["obstacle", "9,9,nan,9"]);
    assert_mentions(&error("obstacle = 'fuel-box'"), &["obstacle", "no box"]);
    assert_mentions(&error("obstacle = 'missing.png'"), &["missing.png"]);
    assert_mentions(&error("text-colour = 'rde'"), &["text-colour", "rde"]);
}

#[test]
fn nothing_is_drawn_in_an_obstacle() {
    let (folder, size) = (Folder::new(), Size::new(120, 120));
    let is_inside = |x: u32, y: u32| (41..80).contains(&x) && (63..101).contains(&y);
    folder.draw("a.png", 120, 120, |x, y| [0, 0, 0, 255 * u8::from(is_inside(x, y))]);
    for scene in [
        "webcam --set fuel-box=41,63,39,38",
        "inferno --set obstacle=a.png --set sparks=4000",
        "title --set obstacle=41,63,39,38",
        "pixel --set obstacle=41,63,39,38",
        "classic --fuel floor --set obstacle=41,63,39,38",
    ] {
        let alpha = Heat::alpha(&folder.frames(&format!("{scene} --warmup 50"), size).0[0], size);
        assert!(size.points().all(|(x, y)| !is_inside(x, y) || alpha.at(x, y) == 0), "{scene}");
        assert!((60..104).any(|y| alpha.at(40, y) > 60) && (60..104).any(|y| alpha.at(80, y) > 60), "{scene}");
    }
}

#[test]
fn flames_go_round_an_obstacle() {
    for rule in ["smooth", "classic"] {
        let toml =
            format!("rule = '{rule}'\nfuel = 'point'\nfuel-y = -0.4\ncooling = 'none'\nturbulence = 0\npinch = 0");
        let [free, parted] = ["", "40%,55%,20%,10%"]
            .map(|obstacle| heat(&format!("{toml}\nobstacle = '{obstacle}'"), Size::new(240, 240), 170));
        let sides = |heat: &Heat| [80..92, 148..160].map(|columns| columns.map(|x| heat.at(x, 128)).max().unwrap());
        let (before, after) = (sides(&free), sides(&parted));
        assert!((0..2).all(|side| after[side] > before[side].saturating_add(10)), "{rule}: {before:?} {after:?}");
        assert!(free.at(120, 128) > 30 && parted.at(120, 128) < 10, "{rule}");
    }
}

#[test]
fn a_logo_and_text_burn_together_but_not_in_a_stored_version_1_preset() {
    let folder = Folder::new();
    let logo = folder
        .write("a.svg", "<svg xmlns='http://www.w3.org/2000/svg'><circle cx='9' cy='9' r='9' fill='blue'/></svg>");
    let both = format!("fuel = '{logo}'\ntext = 'NightOwl'");
    let parts = |size: Size, more: &str| {
        let pixels = picture(&format!("{both}\ntext-colour = 'lime'\n{more}"), size, 0);
        [2, 1].map(|channel| bounds(&pixels, size, |pixel| pixel[channel] > 150 && pixel[3 - channel] < 60))
    };
    let ([disc, words], [over, under]) = (parts(SMALL, ""), parts(Size::new(180, 320), ""));
    assert!(disc[2] < words[0] && disc[1] < words[1] && words[3] < disc[3] && over[3] < under[1] && under[3] > 0);
    let [disc, words] = parts(SMALL, "text-place = 'above'");
    assert!(words[3] < disc[1] && words[3] > 0);

    let old = |toml: &str| burnt(scene(toml), SMALL, 0).picture().unwrap();
    assert!(old(&both) == old("text = 'NightOwl'"));
    folder.write("old.toml", "version = 1");
    let run = |more: &str| folder.frames(&format!("old.toml --warmup 0 --text a {more}"), SMALL).0;
    assert!(run("--fuel a.svg") != run(""));
}

#[test]
fn text_has_its_own_colour_and_outline_and_long_lines_wrap() {
    let size = Size::new(640, 360);
    let pixels = picture("text = 'I'\ntext-colour = '#00F'\ntext-outline = 'Lime'\ntext-outline-width = 0.1", size, 0);
    let [fill, outline] =
        [2, 1].map(|channel| bounds(&pixels, size, |pixel| pixel[channel] > 150 && pixel[3 - channel] < 60));
    assert!((0..2).all(|side| (outline[side] + 14..outline[side] + 26).contains(&fill[side])
        && fill[side + 2] + 14 <= outline[side + 2]));

    let height = |text: &str, wraps: bool| {
        let [_, top, _, bottom] =
            bounds(&picture(&format!("text = '{text}'\ntext-wrap = {wraps}"), SMALL, 0), SMALL, |p| p[3] > 99);
        bottom - top
    };
    let long = "Thanks for the raid, everybody who came over tonight";
    assert!(
        height(long, true) > 5 * height(long, false) && height("New follower", true) == height("New follower", false)
    );
    assert!(!scene("version = 1").settings().text_wrap);
}

#[test]
fn a_wrapped_picture_has_no_seam_in_flames_glow_smoke_sparks_or_a_face() {
    let size = Size::new(201, 200);
    for toml in [
        "flow = 'wind'\nsmoke = 1",
        "layers = 1\nglow = 4\nfuel = 'point'\nfuel-x = 0.42\nflow = 'angle'",
        "sparks = 4096\nfuel-strength = 0.4\nflow = 'angle'\nfuel = 'floor'\nangle = 70",
        "text = 'O'\nfuel-x = 0.42",
    ] {
        let pixels = picture(&format!("wrap = true\n{toml}"), size, 70);
        let column = |x: usize| Vec::from_iter(pixels.chunks(4).skip(x).step_by(201).flatten().copied());
        let step = |x: usize| mean_difference(&column(x), &column((x + 1) % 201));
        let beside = [197, 198, 199, 0, 1, 2].map(step).into_iter().fold(0.0, f64::max);
        assert!(step(200) < 1.3 * beside && mean(&column(0)) > 2.0, "{toml}: {} beside {beside}", step(200));
    }
}
