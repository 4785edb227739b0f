use std::time::Duration;

use lieska::{STEP, Size, Stroke};

use crate::support::*;

#[test]
fn it_is_the_same_fire_at_360p_and_4k_and_sharper_with_no_block_pattern() {
    let [small, large] = [Size::new(640, 360), Size::new(3840, 2160)].map(|size| heat("", size, 120));
    assert!(small.correlation(&large) >= 0.97, "{}", small.correlation(&large));

    // The steepest edges, in levels per picture height.
    let sharpness = |heat: &Heat| {
        let mut slopes: Vec<u8> = heat.values.windows(2).map(|pair| pair[0].abs_diff(pair[1])).collect();
        slopes.sort();
        mean(&slopes[slopes.len() * 999 / 1000..]) * f64::from(heat.size.height)
    };
    assert!(sharpness(&large) > 1.8 * sharpness(&small));

    // Blocks would make cells differ more across some columns or rows of every four.
    for (dx, dy) in [(1, 0), (0, 1)] {
        let mut bends = [0.0; 4];
        for (x, y) in Size::new(3836, 2156).points().map(|(x, y)| (x + 2, y + 2)) {
            let [a, b, c] = [(x - dx, y - dy), (x, y), (x + dx, y + dy)].map(|(x, y)| f64::from(large.at(x, y)));
            bends[((x * dx + y * dy) % 4) as usize] += (a - 2.0 * b + c).abs();
        }
        assert!(bends.iter().all(|bend| (bend / bends[0] - 1.0).abs() < 0.1), "{bends:?}");
    }
}

#[test]
fn it_is_the_same_fire_at_any_frame_rate() {
    let at = |hertz: u32| {
        let mut screen = burnt(scene("").showing_heat(), SMALL, 0);
        (0..2 * hertz).for_each(|_| screen.advance(Duration::from_secs(1) / hertz).unwrap());
        Heat::of(&mut screen)
    };
    let usual = at(60);
    for hertz in [24, 30, 144, 240] {
        let other = at(hertz);
        let (likeness, height) = (usual.correlation(&other), other.mean() / usual.mean());
        assert!(likeness > 0.9 && (height - 1.0).abs() < 0.08, "{hertz} Hz: {likeness}, {height}");
    }
}

#[test]
fn a_seed_repeats_and_another_differs() {
    let [first, again, other] = [5, 5, 6].map(|seed| heat(&format!("seed = {seed}"), SMALL, 90));
    assert!(first == again && first.correlation(&other) < 0.9);
}

#[test]
fn the_fire_dies_without_fuel() {
    let mut screen = burnt(scene("").showing_heat(), SMALL, 90);
    screen.fire().set_scene(scene("fuel = 'none'").showing_heat()).unwrap();
    assert!(Heat::of(&mut screen).mean() > 20.0, "a new scene keeps the heat");
    screen.advance(STEP * 240).unwrap();
    assert_eq!(Heat::of(&mut screen).mean(), 0.0);
}

#[test]
fn a_resize_keeps_the_heat() {
    for toml in ["", "rule = 'classic'\nfuel = 'floor'"] {
        let mut screen = burnt(scene(toml).showing_heat(), Size::new(640, 360), 91);
        let before = Heat::of(&mut screen);
        for size in [Size::new(0, 0), Size::new(1, 1), Size::new(500, 0), Size::new(1001, 533)] {
            screen.fire().resize(size).unwrap();
        }
        let after = Heat::of(&mut screen);
        assert!(after.size == Size::new(1001, 533) && before.correlation(&after) > 0.98, "{toml}");
    }
}

#[test]
fn a_fire_is_as_fresh_after_a_month() {
    let from = |start: Duration| {
        let mut screen = burnt(scene("flow = 'wave'").showing_heat(), SMALL, 0);
        screen.fire().restart(start);
        screen.advance(STEP * 60).unwrap();
        Heat::of(&mut screen)
    };
    assert!(from(Duration::from_secs(30 * 24 * 3600)) == from(Duration::ZERO));
}

#[test]
fn nothing_repeats_within_a_minute() {
    let mut screen = burnt(scene("").showing_heat(), Size::new(160, 360), 120);
    let first = Heat::of(&mut screen);
    for _ in 0..240 {
        screen.advance(STEP * 15).unwrap();
        assert!(mean_difference(&first.values, &Heat::of(&mut screen).values) > 6.0);
    }
}

#[test]
fn hot_gas_rises_faster() {
    let top = |toml: &str| {
        heat(&format!("buoyancy = 1\nflicker = 0\npinch = 0\nturbulence = 0\ncooling = 'none'\n{toml}"), SMALL, 40)
            .weighted(|_, y| y)
    };
    assert!(top("fuel-strength = 1") > top("fuel-strength = 0.3") + 0.02);
}

#[test]
fn a_wider_radius_is_softer_alike_at_any_size() {
    let [small, large] = [Size::new(360, 360), Size::new(1080, 1080)].map(|size| heat("radius = 0.005", size, 60));
    let sharp = heat("", Size::new(360, 360), 60);
    let roughness = |heat: &Heat| mean_difference(&heat.values, &heat.values[1..]);
    assert!(small.correlation(&large) > 0.98 && roughness(&small) < 0.7 * roughness(&sharp));
}

#[test]
fn a_painted_stroke_burns_unbroken_until_it_is_doused() {
    for rule in ["smooth", "classic"] {
        let mut screen = burnt(scene(&format!("rule = '{rule}'\nfuel = 'none'")).showing_heat(), SMALL, 0);
        let stroke = Stroke { from: [-0.5, 0.0], to: [0.5, 0.0], radius: 0.02 };
        screen.fire().paint(stroke);
        screen.advance(STEP * 20).unwrap();
        let heat = Heat::of(&mut screen);
        assert!((72..248).all(|x| heat.at(x, 89) > 60), "{rule}");
        screen.fire().douse(Stroke { radius: 0.6, ..stroke });
        screen.advance(STEP * 2).unwrap();
        assert_eq!(Heat::of(&mut screen).mean(), 0.0, "{rule}");
    }
}

#[test]
fn colour_settings_leave_the_heat_alone() {
    let in_grey = |toml: &str| {
        Heat::of(&mut burnt(scene(&format!("palette = 'black,white'\nglow = 0\nsparks = 0\n{toml}")), SMALL, 40))
    };
    assert!(difference(&in_grey("fuel = 'ring'").values, &heat("fuel = 'ring'", SMALL, 40).values) <= 1);
    let above_the_text = ..(320 * 60);
    let toml = "text = 'Hi'\nface = 'dark'";
    assert!(difference(&in_grey(toml).values[above_the_text], &heat(toml, SMALL, 40).values[above_the_text]) <= 1);
}
