use lieska::{Gpu, Offscreen, STEP, Size};
use proptest::prelude::*;

use crate::support::*;

const DIAGONAL: [(i32, i32); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
const ORTHOGONAL: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// The tutorial, cell by cell, with any neighbours and direction.
fn reference(
    size: Size,
    steps: u32,
    neighbours: &[(i32, i32)],
    (dx, dy): (i32, i32),
    map: impl Fn(i32, i32) -> u8,
) -> Vec<u8> {
    let (w, h) = (size.width as i32, size.height as i32);
    let (mut heat, mut k) = (vec![0u8; size.count()], 0);
    let index = |x: i32, y: i32| (y * w + x) as usize;
    let cells = || size.points().map(|(x, y)| (x as i32, y as i32));
    let is_inner = |x: i32, y: i32| (1..w - 1).contains(&x) && (1..h - 1).contains(&y);
    for _ in 0..steps {
        for (x, y) in cells().filter(|(x, y)| (w / 2 - 10..=w / 2 + 9).contains(x) && (h - 11..=h - 10).contains(y)) {
            heat[index(x, y)] = 255;
        }
        let mut next = vec![0; size.count()];
        for (x, y) in cells().filter(|&(x, y)| is_inner(x, y) && is_inner(x + dx, y + dy)) {
            let sum: usize = neighbours.iter().map(|(i, j)| usize::from(heat[index(x + i, y + j)])).sum();
            let cooling = map(x, (y + k * dy).rem_euclid(h));
            next[index(x + dx, y + dy)] = ((sum / neighbours.len()) as u8).saturating_sub(cooling);
        }
        (heat, k) = (next, if k + 3 >= h { 0 } else { k + 3 });
    }
    heat
}

fn matches_the_expected_pictures(gpu: &Gpu) {
    for (size, steps) in [("37x41", [1, 150]), ("64x64", [1, 100]), ("161x100", [1, 300])] {
        let file = |name: &str| in_repository(&format!("tests/data/classic/{size}-{name}.png"));
        let scene = scene(&format!("rule = 'classic'\ncooling-map = '{}'", file("cooling").display())).showing_heat();
        for step in steps {
            let mut screen = Offscreen::new(gpu, scene.clone(), size.parse().unwrap(), false).unwrap();
            screen.advance(STEP * step).unwrap();
            let expected = image::open(file(&format!("step{step}"))).unwrap().into_luma8().into_raw();
            assert!(Heat::of(&mut screen).values == expected, "{size} at step {step}");
        }
    }
}

#[test]
fn the_classic_rule_is_the_tutorial() {
    matches_the_expected_pictures(&GPU);
}

#[test]
#[ignore = "needs a GL driver"]
fn the_classic_rule_is_the_tutorial_on_gl_too() {
    matches_the_expected_pictures(&Gpu::headless(Some("on gl")).unwrap());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_size_and_map_match_the_reference(
        (width, height) in (1u32..90, 1u32..90),
        (map_width, map_height) in (1u32..100, 1u32..100),
        levels in prop::collection::vec(prop_oneof![30 => 0u8..4, 1 => any::<u8>()], 97),
        steps in 1u32..90,
    ) {
        let level = |x: u32, y: u32| levels[((x % map_width * 7 + y % map_height * 31) % 97) as usize];
        let folder = Folder::new();
        let map = folder.draw("map.png", map_width, map_height, |x, y| [level(x, y), 200, 9, 255]);
        let size = Size::new(width, height);
        let expected = reference(size, steps, &DIAGONAL, (0, -1), |x, y| level(x as u32, y as u32));
        let toml = format!("rule = 'classic'\ncooling-map = '{map}'");
        prop_assert!(heat(&toml, size, steps).values == expected);
    }
}

#[test]
fn every_neighbour_set_with_constant_or_no_cooling_matches_the_reference() {
    let size = Size::new(53, 47);
    let sets = [
        ("diagonal", DIAGONAL.to_vec()),
        ("orthogonal", ORTHOGONAL.to_vec()),
        ("eight", [DIAGONAL, ORTHOGONAL].concat()),
    ];
    for (name, set) in sets {
        for (centre, cooling, level) in [(false, "constant", 2), (true, "constant", 2), (true, "none", 0)] {
            let neighbours = [set.clone(), vec![(0, 0); centre.into()]].concat();
            let toml = format!(
                "rule='classic'\nneighbours='{name}'\ncentre={centre}\ncooling='{cooling}'\ncooling-strength=2"
            );
            assert!(heat(&toml, size, 60).values == reference(size, 60, &neighbours, (0, -1), |_, _| level), "{toml}");
        }
    }
}

#[test]
fn all_eight_directions_match_the_reference() {
    let size = Size::new(50, 33);
    let directions = [(0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1)];
    for (angle, direction) in (-170..).step_by(45).zip(directions) {
        let toml = format!("rule='classic'\nflow='angle'\nangle={angle}\nfuel='line'\ncooling='constant'");
        assert!(heat(&toml, size, 41).values == reference(size, 41, &DIAGONAL, direction, |_, _| 1), "{angle}°");
    }
}

#[test]
fn a_pixel_is_its_palette_entry_at_any_cell_size() {
    let (scene, size) = (scene("rule = 'classic'\ncell = 3"), Size::new(100, 151));
    let cells = heat("rule = 'classic'", size.div_ceil(3), 50);
    let entry = |(x, y): (u32, u32)| scene.palette().entries()[usize::from(cells.at(x / 3, y / 3))];
    assert!(cells.mean() > 1.0);
    assert!(burnt(scene.clone(), size, 50).picture().unwrap() == size.points().flat_map(entry).collect::<Vec<_>>());
}

#[test]
fn random_cooling_and_hotspots_keep_changing() {
    for toml in ["cooling = 'random'", "fuel = 'hotspots'\ncooling = 'none'"] {
        let [early, late] =
            [300, 330].map(|steps| heat(&format!("rule = 'classic'\n{toml}"), Size::new(80, 60), steps));
        assert!(early.mean() > 5.0 && early != late, "{toml}");
    }
}

#[test]
fn fuel_one_cell_thick_burns_without_stripes() {
    let folder = Folder::new();
    let bars = folder.draw("bars.png", 400, 200, |_, y| [0, 0, 0, 255 * u8::from(y == 0 || y == 199)]);
    let heat =
        heat(&format!("rule='classic'\nfuel='{bars}'\ncooling='none'\nfuel-from='alpha'"), Size::new(200, 120), 30);
    let column: Vec<u8> = (78..95).map(|y| heat.at(100, y)).collect();
    assert!(column[0] > 100 && difference(&column[1..], &column[..16]) < 8, "{column:?}");
}
