//! Fire with a beginning and an end.

use lieska::{Offscreen, STEP, Size};

use crate::support::*;

const TINY: Size = Size::new(48, 54);

#[test]
fn the_fronts_cross_the_fuel_the_way_that_they_are_told() {
    for rule in ["smooth", "classic"] {
        let wall = |more: &str| heat(&format!("rule = '{rule}'\nfuel = 'wall'\n{more}"), Size::new(90, 90), 3);
        let towards = [
            ("left", (|x, _| -x) as fn(f64, f64) -> f64),
            ("right", |x, _| x),
            ("up", |_, y| y),
            ("down", |_, y| -y),
            ("outward", |x, y| x.hypot(y) - 0.38),
            ("inward", |x, y| 0.38 - x.hypot(y)),
        ];
        for (front, ahead) in towards {
            let [lit, burnt] = ["lit = 0.35", "burnt = 0.6"].map(|how| wall(&format!("front = '{front}'\n{how}")));
            assert!(lit.weighted(ahead) < -0.06 && burnt.weighted(ahead) > 0.06, "{front} under {rule}");
        }
        assert_eq!([wall("lit = 0").most(), wall("burnt = 1").most()], [0, 0]);
        assert!((0.3..0.8).contains(&(wall("lit = 0.5").mean() / wall("").mean())));

        let half = wall("front = 'right'\nlit = 0.5");
        let edges: Vec<_> = (5..85).map(|y| (0..90).rfind(|&x| half.at(x, y) > 40).unwrap()).collect();
        assert!(edges.iter().max().unwrap() - edges.iter().min().unwrap() > 6, "the front is straight");
    }
}

#[test]
fn a_face_appears_with_the_front_and_chars_glows_and_goes_as_it_burns_out() {
    let folder = Folder::new();
    let bar = folder.draw("bar.png", 200, 40, |_, _| [0, 90, 255, 255]);
    let row = |how: &str| {
        let toml = format!("version = 2\nfuel = '{bar}'\nfuel-from = 'alpha'\nface = 'own'\nfront = 'right'\n{how}");
        let mut screen = Offscreen::new(&GPU, scene(&toml), Size::new(640, 360), true).unwrap();
        screen.picture().unwrap().as_chunks::<4>().0[640 * 212..][..640 * 20].to_vec()
    };
    let (is_blue, lit, burnt) =
        (|pixel: [u8; 4]| pixel[2] > 150 && pixel[0] < 90, row("lit = 0.5"), row("burnt = 0.5"));
    assert!(is_blue(lit[120]) && lit[520][3] == 0 && burnt[120][3] == 0 && is_blue(burnt[520]));
    assert!(burnt.iter().any(|&[r, g, b, alpha]| alpha == 255 && r.max(g).max(b) < 60), "no char");
    assert!(burnt.iter().any(|&[r, _, b, alpha]| alpha == 255 && r > 200 && b < r - 60), "no glowing edge");
}

#[test]
fn whatever_plays_once_starts_and_ends_wholly_clear_with_no_fade() {
    let folder = Folder::new();
    for scene in [
        "alert --seconds 1.5",
        "campfire --seconds 0.4",
        "inferno --set cooling=none --set smoke=2 --seconds 1",
        "--set time-scale=0.3 --seconds 1",
        "hotspots --set cooling=none --seconds 1",
        "pixel --cell 1 --seconds 1",
        "--fuel sparklers --tint rainbow --seconds 1",
    ] {
        let (frames, said) = folder.frames(&format!("{scene} --once --fps 24"), TINY);
        let peaks: Vec<u8> = frames.iter().map(|frame| Heat::alpha(frame, TINY).most()).collect();
        assert!(peaks[0] == 0 && peaks.last() == Some(&0) && !said.contains("warning"), "{scene}: {peaks:?} {said}");
        assert!(peaks[peaks.len() / 2] > 150, "{scene}: {peaks:?}");
    }
    // Under a fade, the last flames would be faint.
    let size = Size::new(180, 180);
    let (frames, _) = folder.frames("title --once --seconds 2 --fps 24", size);
    let alphas: Vec<Heat> = frames.iter().map(|frame| Heat::alpha(frame, size)).collect();
    assert!(alphas.iter().rfind(|alpha| alpha.mean() > 0.25 * alphas[20].mean()).unwrap().most() > 230);
    assert_mentions(&folder.fail(2, "render --once --frames 2 -o -"), &["3 frames"]);
    folder.fail(2, "render --once --loop -o a.gif");
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_stinger_is_opaque_when_it_says_so_and_clear_at_both_ends() {
    let folder = Folder::new();
    for (size, timing, rate) in [(Size::new(96, 54), "--seconds 2", 60), (TINY, "--seconds 1 --fps 24", 24)] {
        let output =
            succeed(&mut folder.lieska(&format!("render stinger --once --alpha {timing} --size {size} -o a.webm")));
        let said = text(&output.stderr);
        let point: usize = said.split("transition point: ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        let alphas: Vec<Heat> = folder.decoded("a.webm", size).iter().map(|frame| Heat::alpha(frame, size)).collect();
        let middle = (point * rate + 500) / 1000;
        // WebM's alpha is lossy.
        assert!(
            alphas[middle - 1..=middle + 1].iter().flat_map(|alpha| &alpha.values).all(|&alpha| alpha >= 254),
            "{said}"
        );
        assert_eq!([alphas[0].most(), alphas.last().unwrap().most()], [0, 0]);
    }
}

#[test]
fn an_explosion_fills_its_sheet_and_leaves_no_core() {
    let folder = Folder::new();
    folder.run("render explosion --once --alpha --size 64x64 --sheet 8x4 -o boom.png");
    let sheet = image::open(folder.path("boom.png")).unwrap();
    let sprite = |index: u32| sheet.crop_imm(index % 8 * 64, index / 8 * 64, 64, 64).into_rgba8();
    let light = |index: u32| sprite(index).pixels().filter(|pixel| pixel[3] > 128 && pixel[0] > 200).count();
    assert!(light(8) > 500 && light(26) < 20 && (1..27).all(|index| sprite(index).pixels().any(|pixel| pixel[3] > 30)));
    assert!([0, 31].iter().all(|&index| sprite(index).pixels().all(|pixel| pixel[3] == 0)));
    assert!(
        (0..32)
            .all(|index| sprite(index).enumerate_pixels().all(|(x, y, pixel)| pixel[3] < 8 || x % 63 * (y % 63) > 0))
    );
}

#[test]
#[ignore = "needs ffmpeg"]
fn burn_away_starts_from_the_untouched_image_at_its_own_size() {
    let (folder, size) = (Folder::new(), Size::new(75, 50));
    let photo = folder.draw("photo.png", 75, 50, |x, y| [(x * 37 + y * 11) as u8, (y * 5) as u8, (x * y) as u8, 255]);
    for name in ["away.apng", "away.mov"] {
        folder.run(&format!("render burn-away --fuel photo.png --once --alpha --fps 10 --seconds 2 -o {name}"));
        let frames = folder.decoded(name, size);
        let error = mean_difference(&frames[0], image::open(&photo).unwrap().as_bytes());
        assert!(frames.len() == 20 && error <= if name == "away.mov" { 2.0 } else { 0.0 }, "{error}");
        assert!(
            (40.0..230.0).contains(&Heat::alpha(&frames[8], size).mean()) && Heat::alpha(&frames[19], size).most() == 0
        );
    }
}

#[test]
fn an_intro_a_loop_and_an_outro_join_exactly() {
    let folder = Folder::new();
    let said = succeed(
        &mut folder.lieska("render title --size 40x40 --fps 20 --seconds 0.5 --parts --premultiplied -o a%03d.png"),
    );
    assert!(!text(&said.stderr).contains("warning"), "{}", text(&said.stderr));
    let [intro, lap, outro] = ["intro", "loop", "outro"].map(|part| {
        let names = folder.names().into_iter().filter(|name| name.ends_with(&format!("-{part}.png")));
        names.map(|name| image::open(folder.path(&name)).unwrap().into_bytes()).collect::<Vec<_>>()
    });
    assert!(lap.len() == 10 && difference(intro.last().unwrap(), &lap[9]) <= 1 && difference(&outro[0], &lap[0]) <= 1);
    assert!(intro[0].iter().chain(outro.last().unwrap()).all(|&channel| channel == 0) && mean(&lap[0]) > 5.0);
}

#[test]
fn a_fire_with_a_duration_plays_by_itself_and_again_on_request() {
    let mut screen = burnt(scene("fuel = 'point'\nduration = 0.5").showing_heat(), TINY, 0);
    let mut after = |steps: u32, replays: bool| {
        replays.then(|| screen.fire().replay());
        screen.advance(STEP * steps).map(|()| Heat::of(&mut screen).most() > 0).unwrap()
    };
    assert_eq!([after(15, false), after(30, false), after(15, true)], [true, false, true]);
    assert!(heat("fuel = 'point'\nduration = 0.5\nrepeat = 1", TINY, 75).most() > 0);
    assert!(Heat::alpha(&Folder::new().frames("explosion", TINY).0[0], TINY).mean() > 20.0, "a still shows its height");
}

#[test]
fn only_what_goes_on_is_marked_to_repeat() {
    let folder = Folder::new();
    for (play, repeats) in [("--once", false), ("--warmup 0", true)] {
        for name in ["a.apng", "a.gif"] {
            folder.run(&format!("render classic {play} --size 9x9 --frames 5 -o {name}"));
        }
        let apng = png::Decoder::new(std::io::Cursor::new(folder.read("a.apng"))).read_info().unwrap();
        assert_eq!(apng.info().animation_control().unwrap().num_plays == 0, repeats);
        assert_eq!(text(&folder.read("a.gif")).contains("NETSCAPE"), repeats);
    }
}
