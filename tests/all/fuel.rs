use lieska::{Catalogue, Size};

use crate::support::*;

const STILL: &str = "speed = 0\nturbulence = 0\npinch = 0\nflicker = 0";

fn is_in_logo(x: u32, y: u32) -> bool {
    (40..200).contains(&x) && (30..110).contains(&y) && !((60..120).contains(&x) && (50..110).contains(&y))
}

fn fuel_of(toml: &str) -> Heat {
    heat(&format!("{STILL}\n{toml}"), SMALL, 5)
}

#[test]
fn a_logo_burns_the_same_on_any_background_and_in_any_format() {
    let folder = Folder::new();
    let logo = |name: &str, ink: [u8; 4], paper: [u8; 4]| {
        folder.draw(name, 256, 160, |x, y| if is_in_logo(x, y) { ink } else { paper })
    };
    let (black, white) = ([0, 0, 0, 255], [255; 4]);
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 256 160'><path d='M40 30H200V110H120V50H60V110H40Z'/></svg>";
    let expected = fuel_of(&format!("fuel = '{}'", logo("clear.png", black, [255, 255, 255, 0])));
    let files = [
        logo("scan.jpg", [40, 40, 60, 255], [240, 238, 230, 255]),
        logo("light.bmp", white, black),
        logo("red.gif", [200, 0, 0, 255], white),
        logo("white.webp", white, [0; 4]),
        folder.write("logo.SVG", format!("\u{feff}{svg}")),
    ];
    for file in files {
        assert!(fuel_of(&format!("fuel = '{file}'")).correlation(&expected) > 0.97, "{file}");
    }
    let paper = fuel_of(&format!("fuel = '{}'\nfuel-from = 'light'", folder.path("scan.jpg")));
    assert!(paper.at(100, 66) > 150 && paper.at(185, 100) == 0 && expected.at(185, 100) > 150);
}

#[test]
fn fuel_keeps_its_aspect_and_leaves_room_above() {
    let folder = Folder::new();
    let square = folder.draw("square.png", 64, 64, |x, y| [0, 0, 0, 255 * u8::from(x.min(y) > 8 && x.max(y) < 56)]);
    for size in [Size::new(640, 180), Size::new(180, 320)] {
        let heat = heat(&format!("{STILL}\nfuel = '{square}'"), size, 5);
        let centre = heat.weighted(|_, y| y);
        let ratio = heat.weighted(|x, _| x * x) / heat.weighted(|_, y| (y - centre).powi(2));
        assert!((ratio - 1.0).abs() < 0.05 && (0..size.width).all(|x| heat.at(x, size.height * 3 / 10) == 0));
    }
}

#[test]
fn position_size_strength_and_outline_are_settings() {
    let plain = fuel_of("fuel = 'point'\nfuel-size = 2");
    let with = |more: &str| fuel_of(&format!("fuel = 'point'\nfuel-size = 2\n{more}"));
    assert!((with("fuel-y = 0.25").weighted(|_, y| y) - 0.25).abs() < 0.01);
    assert!((with("fuel-x = -0.25").weighted(|x, _| x) + 0.25 * 16.0 / 9.0).abs() < 0.01);
    assert!((plain.mean() / fuel_of("fuel = 'point'").mean() - 4.0).abs() < 0.6);
    assert!(with("fuel-strength = 0.5").at(160, 90).abs_diff(128) <= 1 && plain.at(160, 90) == 255);
    assert!(with("fuel-outline = true").at(160, 90) == 0 && with("fuel-outline = true").mean() > 0.1);
}

#[test]
fn every_shape_burns_under_both_rules() {
    for shape in Catalogue::Fuels.names() {
        for rule in ["smooth", "classic"] {
            assert_eq!(
                heat(&format!("rule = '{rule}'\nfuel = '{shape}'"), SMALL, 10).mean() > 0.0,
                shape != "none",
                "{shape}"
            );
        }
    }
}

#[test]
fn text_is_text_in_any_script_and_on_several_lines() {
    let spread = |text: &str| fuel_of(&format!("text = '{text}'\nfuel-size = 0.8")).weighted(|_, y| (y + 0.09).powi(2));
    assert!(spread("Hyvää yötä\\nПривет\\nשלום") > 2.0 * spread("Hyvää yötä Привет שלום"));
    assert!(fuel_of("text = '</text><a>&amp;'").mean() > 1.0);
}

#[test]
fn a_face_is_drawn_crisply_in_front_after_a_resize() {
    let folder = Folder::new();
    let logo = folder.write(
        "a.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle cx='4.5' cy='4.5' r='4' fill='#08f'/></svg>",
    );
    for (face, colour) in [("own", [0, 136, 255, 255]), ("dark", [0, 0, 0, 255])] {
        let mut screen = burnt(scene(&format!("fuel = '{logo}'\nface = '{face}'\nsparks = 0")), Size::new(64, 64), 40);
        screen.fire().resize(Size::new(1000, 1000)).unwrap();
        let picture = screen.picture().unwrap();
        let row = &picture.as_chunks::<4>().0[590 * 1000..591 * 1000];
        assert!(row.iter().filter(|&&pixel| pixel == colour).count() >= 496 && row[500] == colour, "{face}");
        assert!(row[246][0] > 20, "fire lies just outside the {face} face");
    }
}

#[test]
fn fuel_that_is_empty_or_past_a_limit_says_why() {
    let folder = Folder::new();
    let of_file = |file: String| error(&format!("fuel = '{file}'"));
    assert_mentions(&of_file(folder.draw("clear.png", 9, 9, |_, _| [0; 4])), &["clear.png", "transparent"]);
    assert_mentions(&of_file(folder.draw("flat.png", 9, 9, |_, _| [255; 4])), &["flat.png", "one flat colour"]);
    assert_mentions(&of_file(folder.write("cut.png", b"\x89PNG\r\n\x1a\n")), &["cut.png", "not a readable"]);
    assert_mentions(&error("text = '  '"), &["no visible characters"]);
    assert_mentions(&error("text = 'a'\nfont = 'DejaVu Snas'"), &["DejaVu Snas", "nearest"]);
    assert_mentions(&scene("fuel = 'point'\nfuel-y = 1").check_fuel(SMALL).unwrap_err().to_string(), &["fuel-y 1"]);

    assert_mentions(&of_file(folder.write("vast.png", png_header(30_000))), &["vast.png", "30000x30000", "pixels"]);
    std::fs::File::create(folder.path("long.png")).unwrap().set_len(300 << 20).unwrap();
    assert_mentions(&of_file(folder.path("long.png")), &["long.png", "256 MiB"]);
}

#[test]
fn a_bright_photograph_cools_a_living_fire() {
    let folder = Folder::new();
    let detail = |x: u32, y: u32| 14.0 * (x as f32 * 0.05 + (y as f32 * 0.04).sin() * 3.0).sin();
    let photo = folder.draw("sky.jpg", 600, 400, |x, y| [(170.0 + 0.1 * x as f32 + detail(x, y)) as u8, 200, 250, 255]);
    let [usual, cooled] = [String::new(), format!("cooling-map = '{photo}'")].map(|toml| heat(&toml, SMALL, 120));
    assert!((0.6..1.6).contains(&(cooled.mean() / usual.mean())) && cooled != usual);
}

#[test]
fn hairlines_catch_fire() {
    let folder = Folder::new();
    let thin = folder.draw("thin.png", 1600, 1600, |x, y| [0, 0, 0, 255 * u8::from(x % 400 < 2 || y % 400 < 2)]);
    assert!(heat(&format!("fuel = '{thin}'"), SMALL, 60).mean() > 8.0);
}

#[test]
fn text_in_an_svg_burns_even_if_its_font_is_missing() {
    let folder = Folder::new();
    for family in ["", "font-family='No Such Font'", "font-family='Arial, sans-serif'"] {
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 60 20'><text y='15' {family}>Brand</text></svg>"
        );
        assert!(fuel_of(&format!("fuel = '{}'", folder.write("a.svg", svg))).mean() > 3.0, "{family}");
    }
}

#[test]
fn a_badge_keeps_its_lettering() {
    let folder = Folder::new();
    let face = |lettering: [u8; 4]| {
        let pixel = |x: u32, y: u32| if is_in_logo(x, y) { lettering } else { [200, 0, 0, 255 * u8::from(x > 20)] };
        scene(&format!("fuel = '{}'", folder.draw("a.png", 256, 160, pixel))).settings().face
    };
    assert_eq!([face([255; 4]), face([200, 0, 0, 255])], [lieska::Face::Own, lieska::Face::Glow]);
}

#[test]
fn a_new_fuel_does_not_inherit_the_place_of_a_presets_shape() {
    for (key, value, size) in [("text", "Hi", 1.0), ("fuel", "floor", 1.0), ("fuel", "point", 1.55)] {
        let mut preset = lieska::Preset::open("torch").unwrap();
        preset.set(key, value).unwrap();
        assert_eq!(lieska::Scene::load(&preset).unwrap().settings().fuel_size, size);
    }
}
