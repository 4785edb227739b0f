use std::path::Path;

use lieska::{Dial, Preset, STEP, Scene, Size};

use crate::support::*;

const TINY: Size = Size::new(36, 48);

#[test]
fn a_number_follows_its_keyframes_until_it_is_set() {
    let toml = "flow = 'wave'\n[Animate]\nGLOW = '0:0, 1:2'\nsway = '0.5:0,1:2:hold'\nsparks = '0:0,50%:100'";
    let mut screen = burnt(scene(toml), TINY, 30);
    let numbers = |fire: &lieska::Fire| {
        let sway = fire.program().scene().parameters().next().unwrap().1;
        ((fire.settings().glow * 1e3).round() / 1e3, sway, fire.settings().sparks)
    };
    assert_eq!(numbers(screen.fire()), (1.0, 0.0, 25));
    screen.fire().set(Dial::Glow, 3.0).unwrap();
    screen.advance(STEP * 30).unwrap();
    assert_eq!(numbers(screen.fire()), (3.0, 2.0, 50));
}

#[test]
fn keyframes_are_saved_and_give_way_to_later_values() {
    let original = "flow = 'wave'\n[animate]\nspeed = '0:0.2,2:1:ease'\nsway = '0:1,1:2'";
    let saved = scene(original).to_preset().to_toml(Path::new("."));
    assert!(saved.ends_with("[animate]\nspeed = \"0:0.2, 2:1:ease\"\nsway = \"0:1, 1:2\"\n"), "{saved}");
    let mut preset = Preset::parse(&saved).unwrap();
    preset.set("speed", "0.5").unwrap();
    assert_eq!(Scene::load(&preset).unwrap().last_keyframe().unwrap().0, "sway");
    preset.set("flow", "up").unwrap();
    assert!(Scene::load(&preset).unwrap().last_keyframe().is_none());
}

#[test]
fn an_exports_first_frame_is_at_time_0_and_a_preset_plays_as_the_option_does() {
    let folder = Folder::new();
    folder.write("a.toml", "version = 2\n[animate]\nlit = '0:0,0.2:1:hold'");
    let (frames, _) = folder.frames("--animate lit=0:0,0.2:1:hold --fps 10 --frames 4", TINY);
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| mean(frame) > 0.0)), [false, false, false, true]);
    assert!(frames == folder.frames("a.toml --fps 10 --frames 4", TINY).0);
}

#[test]
fn a_loop_with_keyframes_is_exact_and_has_no_jolt() {
    let folder = Folder::new();
    for keyframes in [
        "--animate speed=0:0.4,0.5:1:ease --animate churn=0:2,0.3:5 --animate flame-size=0:0.7,0.6:1.2",
        "--animate time-scale=0:0.7,0.4:1.3 --flow wave --animate sway=0:0,0.5:1",
        "--fuel ring --animate fuel-x=0:-0.2,0.5:0.2",
        "classic --fuel floor --animate scroll=0:-2,0.5:-4 --animate time-scale=0:1,0.5:1.5",
    ] {
        let (frames, said) = folder.frames(&format!("{keyframes} --loop --seconds 1 --fps 30"), TINY);
        let changes: Vec<f64> = (0..30).map(|i| mean_difference(&frames[i], &frames[(i + 1) % 30])).collect();
        let largest = changes[..29].iter().copied().fold(0.0, f64::max);
        assert!(!said.contains("settles") && changes[29] < 1.3 * largest, "{keyframes}: {said} {changes:?}");
    }
}

#[test]
fn slow_motion_shows_the_same_flames_under_both_rules() {
    let size = Size::new(90, 120);
    for toml in ["version = 2", "version = 1", "rule = 'classic'"] {
        let usual = heat(toml, size, 60);
        for (scale, steps) in [(0.5, 120), (0.25, 240), (2.0, 30)] {
            let other = heat(&format!("{toml}\ntime-scale = {scale}"), size, steps);
            assert!(
                other.correlation(&usual) > 0.93 && (other.mean() / usual.mean() - 1.0).abs() < 0.08,
                "{toml} {scale}"
            );
            assert!(other == usual || !toml.contains("classic"));
        }
    }
    let (frames, _) = Folder::new().frames("--set time-scale=0 --frames 3", TINY);
    assert!(frames[0] == frames[2] && mean(&frames[0]) > 10.0);
}

#[test]
fn fuel_that_keyframes_move_fast_leaves_an_unbroken_trail() {
    for rule in ["smooth", "classic"] {
        let toml = format!("rule = '{rule}'\nfuel = 'point'\nfuel-size = 0.4\n[animate]\nfuel-x = '0:-0.4,0.08:0.4'");
        let trail = heat(&toml, SMALL, 6);
        assert!((60..280).all(|x| (70..100).any(|y| trail.at(x, y) > 40)), "{rule}");
    }
}

#[test]
fn a_bad_keyframe_is_named() {
    let folder = Folder::new();
    for (status, keyframes, words) in [
        (2, "speed=0:1,1", &["speed", "`1`", "SECONDS:VALUE"][..]),
        (2, "speed=2:1,1:0", &["`1:0`", "no later"]),
        (2, "speed=0:fast", &["`0:fast`", "no number"]),
        (2, "speed=0:1,1:0:bouncy", &["bouncy", "ease-in"]),
        (2, "speed=-1:1", &["-1:1", "time"]),
        (2, "speed=1:1,50%:1", &["percent"]),
        (1, "speed=0:1,1:9", &["speed", "`9`", "0 to 2"]),
        (2, "sped=0:1", &["sped", "`speed`"]),
        (1, "glow=0:1 --loop --set time-scale=0", &["time-scale 0", "longer"]),
        (1, "palette=0:1", &["palette", "animated"]),
        (1, "speed=0:1,3:0 --loop --seconds 2", &["speed", "3.00s", "2.00s"]),
    ] {
        assert_mentions(&folder.fail(status, &format!("render --animate {keyframes} -o a.gif")), words);
    }
    folder.write("a.toml", "version = 2\n[animate]\nglow = '0:1,1:99'");
    assert_mentions(&folder.fail(1, "check a.toml"), &["a.toml", "glow", "99"]);
    assert_mentions(&error("[animate]\nglow = 1"), &["glow", "[animate]"]);
}

#[test]
fn a_setting_that_the_classic_rule_ignores_says_so() {
    let folder = Folder::new();
    let said = |scene: &str| folder.frames(scene, TINY).1;
    folder.write("saved.toml", built_in("classic").to_preset().to_toml(Path::new(".")));
    folder.write("mine.toml", "rule = 'classic'\nspeed = 2");
    assert_mentions(&said("classic --set smoke=1 --set glow=0.4 --animate speed=0:1"), &["ignores smoke, speed, glow"]);
    assert_mentions(&said("mine.toml"), &["classic rule ignores speed"]);
    assert!(
        ["saved.toml", "classic --text a --flow tornado --set lit=0.9", "--set smoke=1"]
            .iter()
            .all(|scene| !said(scene).contains("ignores"))
    );
}
