use lieska::{Dial, Kind, Offscreen, Rule, SETTINGS, STEP, Size, Sound};

use crate::support::*;

#[test]
fn a_dial_gives_the_fire_that_loading_its_value_would_under_just_the_rules_that_it_names() {
    for rule in [Rule::Smooth, Rule::Classic] {
        let base =
            format!("version = 2\nrule = '{rule}'\nfuel = 'point'\nflow = 'wave'\npalette = 'blackbody'\nduration = 2");
        let (size, start) = (Size::new(96, 120), scene(&base));
        let burnt = |scene, size, steps| {
            let mut screen = Offscreen::new(&GPU, scene, size, true).unwrap();
            screen.fire().hear(Some(Sound::default()));
            screen.advance(STEP * steps).map(|()| screen).unwrap()
        };
        let untouched = burnt(start.clone(), size, 40).picture().unwrap();
        let settings = SETTINGS.iter().filter(|setting| setting.dial().is_some()).map(|setting| {
            let number = match &setting.kind {
                _ if setting.unit == "s" => 0.3,
                Kind::Number(range) => 0.4 * range.start() + 0.6 * range.end(),
                _ => 7.0,
            };
            (
                setting.key(),
                if setting.key() == "fuel-size" { 2.0 } else { number as f32 },
                setting.rules.contains(&rule),
            )
        });
        for (key, number, applies) in settings.chain([("sway".into(), 1.9, true)]) {
            let mut screen = burnt(start.clone(), size, 0);
            screen.picture().unwrap();
            screen.fire().set(start.dial(&key).unwrap(), number).unwrap();
            screen.advance(STEP * 40).unwrap();
            let dialled = screen.picture().unwrap();
            let loaded =
                burnt(scene(&format!("{}\n{key} = {number}", base.replace(&format!("\n{key} = 2"), ""))), size, 40)
                    .picture()
                    .unwrap();
            // Fuel that is moved is stretched, not drawn anew.
            let slack = if key.starts_with("fuel-") { 0.2 * mean_difference(&loaded, &untouched) } else { 0.0 };
            assert!(mean_difference(&dialled, &loaded) <= slack, "{key} under {rule}");
            assert_eq!(dialled != untouched, applies, "{key} under {rule}");
        }
    }
}

#[test]
fn every_quantity_has_a_dial_and_a_bad_number_changes_nothing() {
    let is_number = |kind: &Kind| matches!(kind, Kind::Number(_) | Kind::Whole(_));
    let without = SETTINGS.iter().filter(|setting| is_number(&setting.kind) && setting.dial().is_none());
    assert_eq!(
        without.map(|setting| setting.key()).collect::<Vec<_>>(),
        ["cell", "seed", "layers", "heat-rows", "corner", "sequence-rate", "font-weight", "text-outline-width"]
    );

    let mut scene = scene("flow = 'wave'");
    let before = scene.to_preset();
    for (dial, number, word) in [
        (Dial::Speed, 99.0, "speed"),
        (Dial::Sparks, f32::NAN, "sparks"),
        (Dial::Parameter(0), -1.0, "sway"),
        (Dial::Parameter(3), 0.0, "no such parameter"),
    ] {
        assert_mentions(&scene.set(dial, number).unwrap_err().to_string(), &[word]);
    }
    assert!(scene.to_preset() == before);
}

#[test]
fn a_change_of_rate_makes_no_pattern_jump() {
    let cases =
        [("", Dial::Churn, 3.05), ("", Dial::Scroll, 1.12), ("rule = 'classic'\nfuel = 'floor'", Dial::Scroll, -3.25)];
    for (toml, dial, number) in cases {
        let [steady, changed] = [None, Some(number)].map(|number| {
            let mut screen = burnt(scene(toml).showing_heat(), SMALL, 0);
            screen.fire().restart(STEP * 30_000);
            screen.advance(STEP * 100).unwrap();
            number.inspect(|&number| screen.fire().set(dial, number).unwrap());
            screen.advance(STEP * 6).unwrap();
            Heat::of(&mut screen)
        });
        let change = mean_difference(&steady.values, &changed.values);
        assert!(change > 0.0 && change < 0.6, "{dial:?} {toml}: {change}");
    }
}

#[test]
fn fuel_can_be_moved_in_from_outside_the_picture() {
    let mut screen = burnt(scene("text = 'Hi'\nfuel-x = -1").showing_heat(), SMALL, 5);
    assert_eq!(Heat::of(&mut screen).mean(), 0.0);
    screen.fire().set(Dial::FuelX, 0.0).unwrap();
    screen.advance(STEP * 30).unwrap();
    assert!(Heat::of(&mut screen).correlation(&heat("text = 'Hi'", SMALL, 35)) > 0.9);
}
