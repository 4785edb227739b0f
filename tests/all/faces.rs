//! Images and text among sheets: they belong in the fire, and stay legible.

use std::ops::Range;

use lieska::{Offscreen, STEP, Scene, Size};

use crate::support::*;

const SQUARE: Size = Size::new(400, 400);
const WIDE: Size = Size::new(960, 540);
const THIN_WORDS: &str = "version = 2\ntext = 'Thanks for watching'\nfont = 'serif'\nfont-weight = 400\nsparks = 0";

/// On a canvas of 400 by 400.
fn logo(shape: &str, toml: &str) -> Scene {
    let folder = Folder::new();
    let file =
        folder.write("a.svg", format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 400 400'>{shape}</svg>"));
    scene(&format!("version = 2\nfuel = '{file}'\nfuel-fit = 'canvas'\nsparks = 0\n{toml}"))
}

fn plate(toml: &str) -> Vec<Heat> {
    let scene = logo("<rect x='80' y='100' width='240' height='240' fill='#222'/>", toml);
    film(&mut burnt(scene, SQUARE, 50), 12, STEP * 7)
}

fn rows_of_plate(frame: &Heat, rows: Range<u32>) -> Vec<u8> {
    rows.flat_map(|y| (100..300).map(move |x| frame.at(x, y))).collect()
}

/// The mean luma of the words, and of the pixels two away from them, over a background of this grey.
fn ink_and_ground(toml: &str, background: f64) -> (f64, f64) {
    let scene = scene(&format!("{THIN_WORDS}\n{toml}"));
    let ink = Heat::alpha(&unlit(scene.clone(), WIDE), WIDE);
    let mut screen = Offscreen::new(&GPU, scene, WIDE, true).unwrap();
    screen.advance(STEP * 60).unwrap();
    let picture = image::RgbaImage::from_raw(960, 540, screen.picture().unwrap()).unwrap();
    let luma = |at: (u32, u32)| {
        let [red, green, blue, alpha] = picture[at].0.map(f64::from);
        0.3 * red + 0.6 * green + 0.1 * blue + background * (1.0 - alpha / 255.0)
    };
    let strokes = || WIDE.points().filter(|&(x, y)| ink.at(x, y) == 255);
    let beside = strokes().flat_map(|(x, y)| [(x - 3, y), (x + 3, y)]).filter(|&(x, y)| ink.at(x, y) == 0);
    (average(strokes().map(luma)), average(beside.map(luma)))
}

#[test]
fn flames_lick_up_a_face_from_its_upwind_edge_and_spare_the_rest() {
    let covered = |frames: &[Heat], rows: Range<u32>| {
        average(frames.iter().flat_map(|frame| rows_of_plate(frame, rows.clone())).map(|red| f64::from(red > 120)))
    };
    for (flow, upwind, downwind) in [("up", 300..325, 115..180), ("down", 115..140, 260..325)] {
        let frames = plate(&format!("face = 'own'\nflow = '{flow}'"));
        let (licked, spared) = (covered(&frames, upwind), covered(&frames, downwind));
        assert!((0.15..0.7).contains(&licked) && spared < 0.04, "{flow}: {licked} and {spared}");
    }
}

#[test]
fn the_light_on_a_face_moves_where_no_flame_covers_it() {
    for (face, least) in [("own", 0.5), ("glow", 8.0)] {
        let frames = plate(&format!("face = '{face}'"));
        let changes = frames.windows(2).map(|pair| [0, 1].map(|n| rows_of_plate(&pair[n], 130..170)));
        let change = average(changes.map(|[before, after]| mean_difference(&before, &after)));
        assert!(change > least, "{face}: {change}");
    }
}

#[test]
fn thin_lettering_stands_out_whatever_its_colour_and_the_background() {
    for (toml, background, contrast) in [
        ("face = 'dark'", 0.0, -100.0),
        ("face = 'own'\ntext-colour = '#111'", 0.0, -100.0),
        ("face = 'own'\ntext-colour = 'white'", 0.0, 130.0),
        ("face = 'glow'", 0.0, 100.0),
        ("face = 'glow'", 255.0, -60.0),
    ] {
        let (ink, ground) = ink_and_ground(toml, background);
        assert!((ink - ground) / contrast > 1.0, "{toml} over {background}: {ink} on {ground}");
    }
}

#[test]
fn a_glowing_edge_shows_no_stairs_where_a_square_is_several_pixels() {
    // It leans by a pixel in each eight rows, and so by a square in each twenty-four.
    let scene = logo("<path d='M100 100H300V340H130Z'/>", "face = 'glow'\ncell = 3");
    let face = Heat::of(&mut burnt(scene, Size::new(2160, 2160), 0));
    for depth in 2..8 {
        let along = Vec::from_iter((10..150).map(|step| f64::from(face.at(540 + step + depth, 540 + 8 * step))));
        let jaggedness = average(along.windows(3).map(|red| (red[0] - 2.0 * red[1] + red[2]).abs()));
        assert!(jaggedness < 24.0, "{depth} pixels in: {jaggedness}");
    }
}

#[test]
fn embers_move_with_their_face() {
    let [here, there] = ["0", "0.1"].map(|x| {
        let toml = format!("version = 2\ntext = 'I'\nfuel-x = {x}\nroot = 0.4");
        Heat::of(&mut burnt(scene(&toml), SQUARE, 0))
    });
    let middle = |frame: &Heat, x: u32| Vec::from_iter((200..300).map(|y| frame.at(x, y)));
    let (own, moved, beside) = (middle(&here, 200), middle(&there, 240), middle(&here, 206));
    assert!(mean_difference(&own, &moved) < 0.5 * mean_difference(&own, &beside), "{own:?} and {moved:?}");
}
