//! What is cold is not drawn, and that changes no picture.

use lieska::{Catalogue, Dial, Offscreen, Preset, STEP, Scene, Size};
use proptest::prelude::*;

use crate::support::*;

/// The largest difference from the same fire with nothing skipped, as it catches and once it burns.
fn clipped(preset: &Preset, size: Size, is_transparent: bool) -> u8 {
    let everywhere = edited(preset, "draw", "@fragment", "// A changed copy is drawn everywhere.\n@fragment");
    let [mut skipping, mut whole] = [Scene::load(preset).unwrap(), everywhere]
        .map(|scene| Offscreen::new(&GPU, scene, size, is_transparent).unwrap());
    let mut after = |steps| {
        let [a, b] = [&mut skipping, &mut whole].map(|screen| {
            screen.advance(STEP * steps).unwrap();
            screen.picture().unwrap()
        });
        // On another quad, a filter's weight may round the other way, which shows in a few pixels of a rim.
        // What is clipped would be the faint edge of a flame, so only bright pixels have that excuse in any number.
        let differences: Vec<_> = a.chunks(4).zip(b.chunks(4)).map(|(a, b)| (difference(a, b), a[0] > 128)).collect();
        let is_stray = differences.iter().filter(|&&(apart, is_bright)| apart > 1 && !is_bright).count() < 4;
        differences.iter().map(|&(apart, _)| if is_stray && apart <= 4 { apart.min(1) } else { apart }).max().unwrap()
    };
    after(3).max(after(40))
}

#[test]
fn no_preset_loses_a_flame_a_spark_or_smoke() {
    for (index, name) in Catalogue::Presets.names().into_iter().enumerate() {
        let difference = clipped(&Preset::open(name).unwrap(), Size::new(333, 401), index % 2 == 0);
        assert!(difference <= 1, "{name}: {difference}");
    }
}

#[test]
fn the_light_behind_dark_lettering_is_not_clipped() {
    let preset = Preset::parse("version = 2\ntext = 'Hi, you'\nface = 'dark'\nglow = 0\nflow = 'left'").unwrap();
    assert!(clipped(&preset, Size::new(640, 400), false) <= 1);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn no_fire_is_clipped_at_any_size_place_or_cell(
        kind in prop::sample::select(vec![
            "rule = 'classic'", "layers = 1\nglow = 0", "layers = 1\nblue = 1", "layers = 7\nglow = 0\nshutter = 1",
            "smoke = 2", "palette-stepped = true", "wrap = true\nglow = 0\nfuel-x = 0.49", "palette = 'blue,red,white'",
        ]),
        (width, height, cell) in (1..900u32, 1..700u32, prop::sample::select(vec![1, 1, 2, 7])),
        (y, angle, is_transparent) in (-0.4..0.4f32, -180..180, any::<bool>()),
    ) {
        let toml = format!("version = 2\n{kind}\ncell = {cell}\nfuel = 'point'\nfuel-y = {y}\nflow = 'angle'\nangle = {angle}");
        let difference = clipped(&Preset::parse(&toml).unwrap(), Size::new(width, height), is_transparent);
        prop_assert!(difference <= u8::from(!kind.contains("classic")), "{difference}");
    }
}

#[test]
fn a_users_shader_that_lights_cold_gas_is_drawn_everywhere() {
    let preset = Preset::parse("version = 2\nglow = 0\nsparks = 0").unwrap();
    let scene = edited(&preset, "smooth/unpack", "- SKIN", "+ SKIN");
    assert!(Heat::of(&mut burnt(scene, SMALL, 3)).at(160, 20) > 10);
}

#[test]
fn rows_without_fuel_are_left_out_of_the_search_for_it_and_that_changes_nothing() {
    for fuel in ["fuel = 'point'", "fuel = 'ring'\nfuel-size = 0.3", "text = 'Hi'\nface = 'dark'\nfuel-y = 0.2"] {
        let preset = Preset::parse(&format!("version = 2\n{fuel}")).unwrap();
        let [skipping, whole] = [Scene::load(&preset).unwrap(), edited(&preset, "smooth/reach", "has_fuel && ", "")]
            .map(|scene| burnt(scene, Size::new(120, 180), 20).picture().unwrap());
        assert!(skipping == whole && skipping.chunks(4).any(|pixel| pixel[0] > 100), "{fuel}");
    }
}

#[test]
fn a_faces_edges_follow_the_dials() {
    let (size, toml) = (Size::new(320, 180), "version = 2\ntext = 'O'");
    let mut dialled = burnt(scene(toml), size, 0);
    dialled.picture().unwrap();
    dialled.fire().set(Dial::FlameSize, 2.0).unwrap();
    dialled.advance(STEP * 30).unwrap();
    assert!(
        dialled.picture().unwrap() == burnt(scene(&format!("{toml}\nflame-size = 2")), size, 30).picture().unwrap()
    );
}
