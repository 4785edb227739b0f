//! Changes of scene that take time.

use lieska::{Offscreen, STEP, Size};

use crate::support::*;

const TINY: Size = Size::new(64, 90);

fn blend(screen: &mut Offscreen, toml: &str, steps: u32) {
    let program = screen.fire().program().with_scene(scene(toml)).unwrap();
    screen.fire().blend_to(program, STEP * steps);
}

#[test]
fn a_new_palette_is_mixed_into_the_very_same_flames() {
    for rule in ["version = 2\nsparks = 0\nsmoke = 1", "rule = 'classic'"] {
        for is_transparent in [false, true] {
            let [old, new] = ["flame", "gas"].map(|palette| format!("{rule}\npalette = '{palette}'"));
            let mut screens =
                [&old, &old, &new].map(|toml| Offscreen::new(&GPU, scene(toml), TINY, is_transparent).unwrap());
            screens.iter_mut().for_each(|screen| screen.advance(STEP * 25).unwrap());
            blend(&mut screens[0], &new, 10);
            for (steps, share) in [(0, 0.0), (5, 0.5), (6, 1.0)] {
                let [mixed, old, new] =
                    screens.each_mut().map(|screen| screen.advance(STEP * steps).and(screen.picture()).unwrap());
                let wanted: Vec<u8> = old
                    .iter()
                    .zip(&new)
                    .map(|(&a, &b)| (f64::from(a) * (1.0 - share) + f64::from(b) * share).round() as u8)
                    .collect();
                assert!(
                    mean_difference(&mixed, &wanted) < 0.3 && mean_difference(&old, &new) > 3.0,
                    "{rule} at {share}"
                );
            }
        }
    }
}

#[test]
fn no_frame_goes_dark_when_the_rule_changes_or_changes_overtake_each_other() {
    let mut screen = burnt(built_in("hearth"), TINY, 40);
    let mut last = Heat::of(&mut screen).mean();
    let memory = screen.fire().tally().texture_bytes;
    for step in 0..50 {
        let changes =
            [(0, "rule = 'classic'"), (3, "version = 2\nflow = 'down'"), (5, "layers = 1"), (8, "version = 2")];
        changes.iter().filter(|change| change.0 == step).for_each(|(_, toml)| blend(&mut screen, toml, 30));
        screen.advance(STEP).unwrap();
        let light = Heat::of(&mut screen).mean();
        assert!(light > 10.0 && (light - std::mem::replace(&mut last, light)).abs() < 0.25 * light, "step {step}");
    }
    assert_eq!(screen.fire().tally().texture_bytes, memory);
    blend(&mut screen, "palette = 'gas'", 600);
    screen.fire().resize(Size::new(80, 80)).unwrap();
    assert!(screen.picture().unwrap().chunks(4).any(|pixel| pixel[2] > pixel[0].saturating_add(60)));
}
