use std::time::Duration;

use lieska::export::{Channels, Export, Format, Play, Rate, Timeline};
use lieska::{Catalogue, Offscreen, STEP, Size};

use crate::support::*;

#[test]
fn the_frame_after_the_last_is_the_first_and_no_stretch_fades_or_jumps() {
    let folder = Folder::new();
    let drifting = folder.write("a.wgsl", "fn flow(p: vec2f, t: f32) -> vec2f { return vec2f(0.3 * t - 0.3, 1.0); }");
    let cases = [
        (String::new(), 120),
        (String::new(), 7),
        (format!("flow = '{drifting}'"), 97),
        ("text = 'Hi'".into(), 45),
        (format!("rule = 'classic'\nfuel = 'floor'\nflow = '{drifting}'"), 97),
        ("rule = 'classic'\nfuel = 'hotspots'\ncooling = 'random'".into(), 50),
    ];
    for (toml, frames) in cases {
        let mut screen = burnt(scene(&toml), SMALL, 0);
        screen.fire().set_loop(Some(STEP * frames));
        screen.advance(Duration::from_secs(8).div_duration_f32(STEP).round() as u32 * STEP).unwrap();
        let mut next = |_| screen.advance(STEP).and_then(|()| screen.picture()).unwrap();
        let pictures: Vec<_> = (0..=frames).map(&mut next).collect();
        assert!(difference(&pictures[0], &pictures[frames as usize]) <= 2, "{toml}");

        let changes: Vec<f64> = pictures.windows(2).map(|pair| mean_difference(&pair[0], &pair[1])).collect();
        let usual = changes.iter().sum::<f64>() / changes.len() as f64;
        assert!(changes.iter().all(|change| (0.5..1.7).contains(&(change / usual))), "{toml}: {changes:?}");
        let brightest = |picture: &Vec<u8>| picture.iter().skip(1).step_by(4).copied().max().unwrap();
        assert!(pictures.iter().all(|picture| brightest(picture) > 220), "{toml}");
    }
}

#[test]
fn an_exported_loop_needs_no_help_to_close() {
    let folder = Folder::new();
    folder.write("circles.wgsl", "fn flow(p: vec2f, t: f32) -> vec2f { return 3.0 * vec2f(-p.y, p.x); }");
    for scene in [
        "pixel --fps 24",
        "portal --fps 29.97",
        "hotspots --fps 25",
        "--flow outward",
        "hearth --fps 25 --warmup 200",
        "inferno --warmup 200",
        "--flow circles.wgsl --fuel line --set cooling-strength=0.5",
    ] {
        let output = succeed(&mut folder.lieska(&format!("render {scene} --size 96x96 --loop --frames 20 -o -")));
        assert!(output.stdout.len() == 96 * 96 * 4 * 20 && !text(&output.stderr).contains("never settles"), "{scene}");
    }
}

/// How far a loop that settles by itself is from one with this warm-up, and the frames that it took to.
fn settling(toml: &str, frames: u32, warmup: u32) -> (u8, u32) {
    let [(settled, steps), (patient, _)] = [None, Some(warmup)].map(|warmup| {
        let timeline = Timeline { rate: Rate::whole(60), frames, warmup, play: Play::Loop };
        let export = Export { format: Format::Raw, size: Size::new(32, 64), channels: Channels::Opaque, timeline };
        let (mut frames, mut steps) = (Vec::new(), 0);
        let count = |_: &mut _, moment: lieska::export::Moment| {
            steps += u32::from(!moment.is_written);
            Ok(())
        };
        export.write(&GPU, scene(toml), &mut frames, count).unwrap();
        (frames, steps)
    });
    (difference(&settled, &patient), steps)
}

#[test]
fn a_short_loop_settles_without_starting_again_on_what_a_long_warm_up_gives() {
    // Any change in time makes a loop go round while it warms up.
    let (apart, steps) = settling("version = 2\n[animate]\nglow = '0:0.2, 0.25:1, 0.5:0.2'", 30, 600);
    assert!(apart <= 1 && steps < 2 * 150, "{apart} after {steps}");
}

#[test]
fn a_loop_that_warms_up_in_whole_laps_is_not_compared_with_itself() {
    let slow =
        "version = 1\nspeed = 0.1\nturbulence = 0\nbuoyancy = 0\npinch = 0\nscroll = 1\nchurn = 0.25\nsparks = 0";
    let (apart, steps) =
        settling(&format!("{slow}\ncooling-contrast = 3\n[animate]\ntime-scale = '0:1, 2:1.05, 4:1'"), 240, 1200);
    assert!(apart <= 1 && steps > 2 * 240 + 1, "{apart} after {steps}");
}

#[test]
fn the_default_fire_settles_at_the_first_check() {
    let (size, scene) = (Size::new(640, 360), built_in("hearth"));
    let timeline = Timeline { rate: Rate::whole(60), frames: 240, warmup: None, play: Play::Loop };
    let (export, mut steps) = (Export { format: Format::Raw, size, channels: Channels::Opaque, timeline }, 0);
    let stopped = export.write(&GPU, scene, Vec::new(), |_, moment| {
        steps += 1;
        if moment.is_written { Err(lieska::Error::Cancelled) } else { Ok(()) }
    });
    assert!(stopped == Err(lieska::Error::Cancelled) && steps < 2 * 150, "{steps}");
}

#[test]
fn a_tall_classic_loop_settles_with_nothing_to_remark() {
    let output = succeed(&mut Folder::new().lieska("render classic --size 32x300 --loop --frames 10 -o -"));
    assert!(!text(&output.stderr).contains("settles"));
}

#[test]
fn a_loop_that_does_not_close_says_so() {
    let output = succeed(&mut Folder::new().lieska("render --size 64x64 --loop --frames 9 --warmup 0 -o -"));
    assert_mentions(&text(&output.stderr), &["never settles", "--warmup"]);
}

#[test]
fn a_transparent_fire_over_black_is_the_opaque_one() {
    for name in Catalogue::Presets.names() {
        let mut clear = Offscreen::new(&GPU, built_in(name), SMALL, true).unwrap();
        clear.advance(STEP * 70).unwrap();
        let (clear, opaque) = (clear.picture().unwrap(), burnt(built_in(name), SMALL, 70).picture().unwrap());
        let pairs = || clear.as_chunks::<4>().0.iter().zip(opaque.as_chunks::<4>().0);
        assert!(pairs().all(|(clear, opaque)| clear[..3] == opaque[..3] && opaque[3] == 255), "{name}");
        assert!(
            pairs().all(|(clear, _)| clear[..3].iter().all(|channel| *channel <= clear[3].saturating_add(1))),
            "{name}"
        );
    }
}

#[test]
fn straight_alpha_has_no_soot_and_premultiplied_is_on_request() {
    let folder = Folder::new();
    let [opaque, straight, premultiplied] = ["", "--alpha", "--premultiplied"]
        .map(|alpha| folder.run(&format!("render campfire --set opacity=0 --set smoke=0 --size 160x120 {alpha} -o -")));
    let over_black: Vec<u8> = straight
        .chunks(4)
        .flat_map(|p| [0, 1, 2].map(|c| (f32::from(p[c]) * f32::from(p[3]) / 255.0).round() as u8))
        .collect();
    let colours = |pixels: &[u8]| pixels.chunks(4).flat_map(|pixel| pixel[..3].to_vec()).collect::<Vec<_>>();
    assert!(difference(&over_black, &colours(&opaque)) <= 1 && colours(&premultiplied) == colours(&opaque));
    let red_over_white = |p: &[u8]| 255 - (255 - u32::from(p[0])) * u32::from(p[3]) / 255;
    assert!(straight.chunks(4).all(|pixel| red_over_white(pixel) >= 245) && straight[3] == 0);
}
