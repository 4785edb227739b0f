//! The analysis, and fires that follow it.

use std::f32::consts::TAU;
use std::path::Path;
use std::time::Duration;

use lieska::export::{Channels, Export, Format, Play, Rate, Timeline};
use lieska::{Analyser, Band, Dial, Draft, Loader, Preset, STEP, Scene, Size, Sound, Soundtrack};
use proptest::prelude::*;

use crate::support::*;

const TINY: Size = Size::new(48, 90);

fn samples(rate: u32, seconds: f32, wave: impl Fn(f32) -> f32) -> Vec<f32> {
    (0..(seconds * rate as f32) as u32).map(|at| wave(at as f32 / rate as f32)).collect()
}

/// Two kicks a second, over a bass line and a tune.
fn music(time: f32) -> f32 {
    let since = (time + 0.25) % 0.5;
    0.5 * (TAU * 60.0 * since).sin() * (-14.0 * since).exp()
        + 0.2 * (TAU * 220.0 * time).sin()
        + 0.05 * (TAU * 4000.0 * time).sin()
}

/// Every hundredth of a second.
fn heard(rate: u32, seconds: f32, wave: impl Fn(f32) -> f32) -> Vec<Sound> {
    let mut analyser = Analyser::new(rate);
    let hear = |piece| {
        analyser.hear(piece);
        analyser.sound()
    };
    samples(rate, seconds, wave).chunks(rate as usize / 100).map(hear).collect()
}

fn steady(share: f32) -> Option<Sound> {
    Some(Sound::new([share; 5], [share; 32]))
}

#[test]
fn a_tone_moves_its_own_band_and_bin_at_any_rate() {
    for rate in [16_000, 44_100, 96_000] {
        for (pitch, band) in [(60.0, Band::Bass), (200.0, Band::Bass), (1000.0, Band::Mid), (6000.0, Band::Treble)] {
            let sound = *heard(rate, 2.0, |time| 0.3 * (TAU * pitch * time).sin()).last().unwrap();
            for other in [Band::Level, Band::Bass, Band::Mid, Band::Treble] {
                let (share, is_its_own) = (sound.band(other), [band, Band::Level].contains(&other));
                assert!(
                    if is_its_own { share > 0.5 } else { share < 0.25 },
                    "{pitch} Hz at {rate}: {other} is {share}"
                );
            }
            let place = 31.0 * f32::log(pitch / 40.0, 400.0);
            let mut bins = (0..).zip(sound.spectrum());
            assert!(bins.all(|(bin, share)| if (bin as f32 - place).abs() < 0.5 {
                share > 0.7
            } else {
                (bin as f32 - place).abs() < 4.5 || share < 0.1
            }));
        }
    }
}

#[test]
fn each_kick_is_one_beat_and_the_gain_is_automatic() {
    let [loud, quiet] = [1.0, 0.04].map(|gain| heard(48_000, 12.0, |time| gain * music(time)));
    let beats: Vec<usize> = (100..1200).filter(|&at| loud[at].band(Band::Beat) == 1.0).collect();
    assert!(beats.len() == 22 && beats.iter().all(|at| (at + 25) % 50 <= 4), "{beats:?}");
    for band in [Band::Level, Band::Bass, Band::Beat] {
        assert!((400..1200).all(|at| (loud[at].band(band) - quiet[at].band(band)).abs() < 0.1), "{band}");
    }
}

#[test]
fn hiss_and_the_silence_after_music_are_calm() {
    let hiss = |time: f32| 0.001 * (2.0 * fastrand::Rng::with_seed(time.to_bits().into()).f32() - 1.0);
    let sounds = heard(48_000, 30.0, |time| if time < 2.0 { music(time) } else { hiss(time) });
    assert!(sounds[300..].iter().all(|sound| Band::ALL.iter().all(|&band| sound.band(band) < 0.03)));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn neither_pieces_nor_nonsense_upset_the_analysis(rate in 0u32..200_000, piece in 1usize..3000, nonsense: Vec<f32>) {
        let all = [&nonsense[..], &[f32::NAN, f32::INFINITY], &samples(rate, 0.3, music)].concat();
        let [mut whole, mut pieces] = [Analyser::new(rate), Analyser::new(rate)];
        whole.hear(&all);
        all.chunks(piece).for_each(|piece| pieces.hear(piece));
        prop_assert_eq!(whole.sound(), pieces.sound());
        prop_assert!(rate < 8000 || whole.sound().band(Band::Level) > 0.0);
    }
}

#[test]
fn a_soundtrack_keeps_time_for_ten_minutes_at_an_awkward_rate() {
    let (mut track, rate) = (Soundtrack::new(Path::new("a.wav"), 11_025), 11_025);
    track.extend(&vec![0.0; 600 * rate as usize]).unwrap();
    track.extend(&samples(rate, 0.2, |time| music(time + 0.25))).unwrap();
    let beat = |milliseconds| track.at(Duration::from_millis(milliseconds)).band(Band::Beat);
    assert!(beat(599_975) == 0.0 && beat(600_016) > 0.7 && beat(601_000) == 0.0);
}

#[test]
fn any_fire_sinks_in_silence_and_leaps_with_sound_unless_it_is_told_not_to() {
    for toml in ["version = 2", "layers = 1", "rule = 'classic'"] {
        let light = |more: &str, sound| {
            let mut screen = burnt(scene(&format!("{toml}\n{more}")), TINY, 0);
            screen.fire().hear(sound);
            screen.advance(STEP * 70).unwrap();
            Heat::of(&mut screen)
        };
        let (deaf, silent, loud) = (light("", None), light("", steady(0.0)), light("", steady(1.0)));
        assert!(0.0 < silent.mean() && 1.3 * silent.mean() < deaf.mean() && deaf.mean() < loud.mean(), "{toml}");
        assert!(light("dance = 0", steady(1.0)) == deaf);
    }
}

#[test]
fn a_number_follows_its_band_until_it_is_set_and_is_saved_so() {
    let scene = scene(
        "version = 2\nflow = 'wave'\n[REACT]\nGlow = ' Beat : 3 .. 1'\nsway = 'mid:0..0.5'\n[animate]\nsmoke = '0:1'",
    );
    let saved = scene.to_preset().to_toml(Path::new(""));
    assert!(saved.ends_with("[react]\nglow = \"beat:3..1\"\nsway = \"mid:0..0.5\"\n") && saved.contains("dance = 0.0"));
    let draft = Draft::new("hearth", Preset::default());
    let edits = draft.edits_for(&scene, &mut Loader::default()).unwrap();
    assert_eq!(Draft { edits, ..draft }.load(&mut Loader::default()).unwrap().to_preset(), scene.to_preset());

    let mut screen = burnt(crate::support::scene(&saved), TINY, 1);
    let mut glow = |sound, set: Option<f32>| {
        set.inspect(|&glow| screen.fire().set(Dial::Glow, glow).unwrap());
        screen.fire().hear(sound);
        screen.advance(STEP).unwrap();
        screen.fire().settings().glow
    };
    assert_eq!(
        [glow(None, None), glow(steady(0.0), None), glow(steady(1.0), None), glow(steady(0.0), Some(2.0))],
        [0.4, 3.0, 1.0, 2.0]
    );
}

#[test]
fn a_bad_reaction_is_named() {
    for (line, words) in [
        ("glow = 'base:0..1'", &["glow", "base", "level, bass, mid"][..]),
        ("glow = 'bass:0-1'", &["glow", "BAND:LOW..HIGH"]),
        ("glow = 'bass:0...5'", &["glow", "BAND:LOW..HIGH"]),
        ("glow = 'bass:0..9'", &["glow", "9", "0 to 4"]),
        ("glow = 2", &["[react]", "bass:"]),
        ("seed = 'bass:0..9'", &["seed", "live"]),
        ("glwo = 'bass:0..1'", &["glwo", "`glow`"]),
        ("glow = 'bass:0..1'\n[animate]\nglow = '0:1'", &["glow", "one reaction"]),
    ] {
        assert_mentions(&error(&format!("[react]\n{line}")), words);
    }
}

#[test]
fn shaders_hear_each_band_and_pitch_and_may_keep_those_names_for_themselves() {
    let shown = |body: &str, own: &str| {
        let mut loader = Loader::without_disk();
        loader.supply("a.wgsl", format!("{own}\nfn fuel(p: vec2f, t: f32) -> f32 {{ return {body}; }}").as_bytes());
        let preset = Preset::parse("rule = 'classic'\nfuel = 'a.wgsl'\ndance = 0").unwrap();
        let mut screen = burnt(loader.load(&preset).unwrap().showing_heat(), Size::new(16, 16), 0);
        screen.fire().hear(Some(Sound::new([0.1, 0.2, 0.3, 0.4, 0.5], std::array::from_fn(|bin| bin as f32 / 40.0))));
        screen.advance(STEP * 2).unwrap();
        Heat::of(&mut screen).at(8, 8) > 200
    };
    let all = "vec4f(level(), bass(), mid(), treble()) - vec4f(0.1, 0.2, 0.3, 0.4)";
    let rest = "vec4f(beat(), spectrum(-1.0), spectrum(0.5), spectrum(9.0)) - vec4f(0.5, 0.0, 0.3875, 0.775)";
    assert!(shown(&format!("f32(length({all}) + length({rest}) < 0.01)"), "") && !shown("f32(bass() > 0.3)", ""));
    assert!(shown("level * beat(2.0)", "override level = 0.5;\nfn beat(x: f32) -> f32 { return x; }"));
}

#[test]
fn the_tubes_jets_are_tall_where_the_sound_is() {
    let mut screen = burnt(built_in("spectrum"), Size::new(160, 90), 0);
    screen.fire().hear(Some(Sound::new([0.5; 5], std::array::from_fn(|bin| f32::from(bin < 8)))));
    screen.advance(STEP * 30).unwrap();
    let heat = Heat::of(&mut screen);
    let light = |from: u32, y: u32| (from..from + 30).map(|x| u32::from(heat.at(x, y))).sum::<u32>() / 30;
    assert!(light(10, 55) > 50 && light(100, 55) < 10 && light(100, 79) > 20);
}

#[test]
fn a_loop_stays_exact_while_sound_changes_its_rates() {
    let (mut track, mut loader) = (Soundtrack::new(Path::new("a.wav"), 8000), Loader::default());
    track.extend(&samples(8000, 3.0, music)).unwrap();
    loader.follow(track);
    let toml = "version = 2\ndance = 1\n[react]\nflame-size = 'bass:0.6..1'\ntime-scale = 'beat:0.8..1.6'";
    let scene: Scene = loader.load(&Preset::parse(toml).unwrap()).unwrap();
    let timeline = Timeline { rate: Rate::whole(20), frames: 14, warmup: None, play: Play::Loop };
    let export = Export { format: Format::Raw, size: TINY, channels: Channels::Opaque, timeline };
    let report = export.write(&GPU, scene, Vec::new(), |_, _| Ok(())).unwrap();
    assert!(report.jump.is_none() && !report.was_calmed);
}
