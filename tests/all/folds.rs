//! The folds within the sheets.

use std::ops::Range;

use image::imageops::{self, FilterType};
use lieska::{Dial, Offscreen, Preset, STEP, Scene, Size, Sound};

use crate::support::*;

const CALM: &str = "turbulence = 0\npinch = 0\npuffs = 0\nbuoyancy = 0\ncooling = 'none'";
const SHEETS: &str = "return Sheets(inside * clearing + RIM_OUTSIDE, gas.root * sqrt(gain * kept * folded));";

/// A grey picture of what the sheets' shader returns in place of the sheets, after two seconds.
fn showing(sheets: &str, toml: &str, size: Size) -> Offscreen {
    let preset = Preset::parse(&format!("version = 2\npalette = 'black,white'\nglow = 0\nsparks = 0\n{toml}")).unwrap();
    burnt(edited(&preset, "smooth/sheets", SHEETS, &format!("return Sheets({sheets});")), size, 120)
}

fn cloth_alone(toml: &str) -> Offscreen {
    showing("vec4f(2.1), sqrt(0.04 * plies)", &format!("shutter = 0\n{toml}"), Size::new(300, 360))
}

/// How far the folds in these rows rise in a thirtieth of a second.
fn rise(screen: &mut Offscreen, rows: Range<u32>) -> u32 {
    let frames = film(screen, 2, STEP * 2);
    let change = |rise: &u32| {
        let points = rows.clone().flat_map(|y| (0..300).map(move |x| (x, y)));
        points.map(|(x, y)| u32::from(frames[0].at(x, y + rise).abs_diff(frames[1].at(x, y)))).sum::<u32>()
    };
    (0..25).min_by_key(change).unwrap()
}

/// The mean difference between these rows and those so far below them.
fn roughness(frame: &Heat, rows: Range<usize>, apart: usize) -> f64 {
    let [upper, lower] = [0, apart].map(|down| &frame.values[300 * (rows.start + down)..300 * (rows.end + down)]);
    mean_difference(upper, lower)
}

/// The share of the flames' inside that lies on a thin bright line, with the flames 300 rows tall.
fn folds(scene: Scene) -> f64 {
    let picture =
        image::RgbaImage::from_raw(960, 720, burnt(scene, Size::new(960, 720), 100).picture().unwrap()).unwrap();
    let rows: Vec<u32> = (0..720).filter(|&y| (0..960).filter(|&x| picture[(x, y)][0] > 70).count() >= 18).collect();
    let height = rows[rows.len() - 1] + 1 - rows[0];
    let flames = imageops::crop_imm(&picture, 0, rows[0], 960, height).to_image();
    let flames = imageops::resize(&flames, 960 * 300 / height, 300, FilterType::Lanczos3);
    let luma = imageops::grayscale(&flames);
    let blurred = imageops::blur(&luma, 2.0);
    let disc: Vec<_> =
        Size::new(9, 9).points().filter(|&(x, y)| x.abs_diff(4).pow(2) + y.abs_diff(4).pow(2) <= 16).collect();
    let is_inside = |&(x, y): &(u32, u32)| disc.iter().all(|(dx, dy)| flames[(x + dx, y + dy)][0] > 70);
    let inside = Size::new(flames.width() - 8, 292).points().filter(is_inside).map(|(x, y)| (x + 4, y + 4));
    average(inside.map(|at| f64::from(luma[at][0].saturating_sub(blurred[at][0]) > 12)))
}

#[test]
fn realistic_presets_have_the_folds_of_a_photograph() {
    for name in ["hearth", "campfire", "torch"] {
        let share = average((1..7).map(|seed| folds(preset(name, &format!("seed = {seed}")))));
        assert!(share >= 0.22, "{name}: {share}");
    }
    assert!(folds(scene("version = 1")) < 0.16);
}

#[test]
fn a_candle_has_no_folds() {
    let candle = Heat::of(&mut burnt(preset("candle", "palette = 'black,white'\nglow = 0"), Size::new(400, 720), 90));
    for y in (390..510).step_by(10) {
        let across: Vec<u8> = (190..210).map(|x| candle.at(x, y)).collect();
        let is_even = across.windows(3).all(|v| (i32::from(v[0]) - 2 * i32::from(v[1]) + i32::from(v[2])).abs() < 6);
        assert!(is_even && mean(&across) > 60.0, "row {y}: {across:?}");
    }
}

#[test]
fn wrapped_folds_do_not_jump_as_the_flames_grow() {
    let mut screen = burnt(preset("hearth", "wrap = true\nsparks = 0"), SMALL, 60);
    let pictures = (0..30u8).map(|notch| {
        screen.fire().set(Dial::FlameSize, 1.0 + 0.01 * f32::from(notch)).unwrap();
        film(&mut screen, 1, STEP / 50).remove(0)
    });
    let changes: Vec<_> =
        Vec::from_iter(pictures).windows(2).map(|p| mean_difference(&p[0].values, &p[1].values)).collect();
    let usual = average(changes.iter().copied());
    assert!(changes.iter().all(|&change| change < 1.6 * usual), "{changes:?}");
}

#[test]
fn folds_ride_on_the_gas_and_speed_up_with_it() {
    let with_surge = |surge: u32| cloth_alone(&format!("{CALM}\nchurn = 0.5\nspeed = 0.5\nsurge = {surge}"));
    // Half a picture's height a second, times the surge.
    assert_eq!([1, 3].map(|surge| rise(&mut with_surge(surge), 0..100)), [6, 18]);
    let at_root = rise(&mut with_surge(3), 315..330);
    assert!((8..13).contains(&at_root), "{at_root}");
}

#[test]
fn folds_slow_down_with_the_gas_in_a_silence() {
    let mut screen = cloth_alone(&format!("{CALM}\nchurn = 0.5\nspeed = 0.5\nsurge = 3"));
    screen.fire().hear(Some(Sound::new([0.0; 5], [0.0; 32])));
    screen.advance(STEP * 60).unwrap();
    assert_eq!(rise(&mut screen, 0..100), 12);
}

#[test]
fn pockets_stay_whole_and_crisp_while_generations_change() {
    let frames = film(&mut cloth_alone(""), 20, STEP);
    let contrasts = Vec::from_iter(frames.iter().map(|frame| roughness(frame, 250..345, 8)));
    let usual = average(contrasts.iter().copied());
    assert!(usual > 28.0 && contrasts.iter().all(|&contrast| contrast > 0.8 * usual), "{contrasts:?}");
}

#[test]
fn folds_that_are_finer_than_the_cells_fade_away() {
    let [usual, squeezed] = ["", "stretch = 0.25\nsurge = 6"]
        .map(|toml| roughness(&Heat::of(&mut cloth_alone(&format!("{CALM}\nspeed = 0.3\n{toml}"))), 320..350, 1));
    assert!(squeezed < 0.2 * usual, "{squeezed} and {usual}");
}

#[test]
fn a_flow_that_turns_sharply_shows_few_folds() {
    let [straight, snaking] = ["sway = 0", "sway = 1\nwaves = 2"]
        .map(|toml| roughness(&Heat::of(&mut cloth_alone(&format!("{CALM}\nflow = 'wave'\n{toml}"))), 0..180, 8));
    assert!(snaking < 0.7 * straight, "{snaking} and {straight}");
}

#[test]
fn a_sheet_hides_some_of_those_behind_it_with_no_dark_line_along_its_rim() {
    let in_front = |root: f32| {
        let sheets = format!("vec4f(min(0.1 * cell.x, 2.1), 2.1, 0.0, 0.0), vec4f({root:?}, 0.7, 0.0, 0.0)");
        let frame = Heat::of(&mut showing(&sheets, "dither = false", Size::new(40, 360)));
        Vec::from_iter((0..40).map(|x| frame.at(x, 100)))
    };
    let (dim, bright) = (in_front(0.2), in_front(0.5));
    assert!(dim[39] + 5 < dim[0], "{dim:?}");
    assert!(bright.windows(2).take(14).all(|pair| pair[0] <= pair[1]), "{bright:?}");
}

#[test]
fn the_brightest_rim_rises_as_gently_as_a_dim_one() {
    let steepest_share = |root: f32| {
        let sheets = format!("vec4f(0.1 * cell.x, 0.0, 0.0, 0.0), vec4f({root:?}, 0.0, 0.0, 0.0)");
        let frame = Heat::of(&mut showing(&sheets, "dither = false", Size::new(40, 360)));
        let rim = Vec::from_iter((0..21).map(|x| f32::from(frame.at(x, 100))));
        rim.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f32::max) / rim.iter().copied().fold(0.0, f32::max)
    };
    let (dim, bright) = (steepest_share(0.3), steepest_share(1.0));
    assert!(bright < 1.1 * dim, "{bright} and {dim}");
}
