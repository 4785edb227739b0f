use lieska::{Catalogue, Dial, Offscreen, Preset, STEP, Scene, Size};

use crate::support::*;

/// The share of pixels that are plainly another colour. Floats differ a little from GPU to GPU.
fn changed_share(picture: &[u8], snapshot: &[u8]) -> f64 {
    let changed = picture.chunks(4).zip(snapshot.chunks(4)).filter(|(a, b)| difference(a, b) > 24);
    changed.count() as f64 / (picture.len() / 4) as f64
}

/// After a change of look that you mean, run the tests with `LIESKA_NEW_SNAPSHOTS=1`.
#[test]
fn every_preset_looks_as_its_snapshot_does() {
    const TOLERANCE: f64 = 0.0005;
    for name in Catalogue::Presets.names() {
        let picture = |scene: Scene| burnt(scene.without_dither(), SMALL, 90).picture().unwrap();
        let (seen, file) = (picture(built_in(name)), in_repository(&format!("tests/data/snapshots/{name}.png")));
        if std::env::var_os("LIESKA_NEW_SNAPSHOTS").is_some() {
            image::save_buffer(&file, &seen, SMALL.width, SMALL.height, image::ColorType::Rgba8).unwrap();
        }
        let expected = image::open(&file).unwrap().into_rgba8();
        assert!(changed_share(&seen, &expected) < TOLERANCE, "{name}: {}", changed_share(&seen, &expected));

        if name == "inferno" {
            let mut sparkless = built_in(name);
            sparkless.set(Dial::Sparks, 0.0).unwrap();
            assert!(changed_share(&picture(sparkless), &expected) > TOLERANCE, "a snapshot must see sparks");
            assert!(changed_share(&seen[4..], &expected) > TOLERANCE, "a snapshot must see an edge move by a pixel");
        }
    }
}

/// The pictures are from the first release.
#[test]
fn version_1_presets_keep_their_colours_height_and_character() {
    for name in ["version-1", "version-1-bare", "version-1-torch", "version-1-title"] {
        let file = |extension: &str| in_repository(&format!("tests/data/stored/{name}.{extension}"));
        let scene = Scene::load(&Preset::open(file("toml").to_str().unwrap()).unwrap()).unwrap();
        let (size, released) = (Size::new(640, 360), image::open(file("png")).unwrap().into_rgba8().into_raw());
        let picture = burnt(scene, size, 120).picture().unwrap();
        for channel in 0..3 {
            let [now, then] = [&picture, &released]
                .map(|pixels| Heat { size, values: pixels[channel..].iter().copied().step_by(4).collect() });
            let (likeness, light) = (now.correlation(&then), now.mean() / then.mean());
            let rise = now.weighted(|_, y| y) - then.weighted(|_, y| y);
            assert!(
                likeness > 0.96 && (light - 1.0).abs() < 0.12 && rise.abs() < 0.012,
                "{name}: {likeness}, {light}, {rise}"
            );
        }
    }
}

#[test]
fn sprites_stay_inside_their_frame_at_any_shape() {
    for name in ["candle", "torch", "campfire", "gas", "portal", "comet", "title"] {
        for size in [Size::new(128, 256), Size::new(160, 160), Size::new(320, 90)] {
            let mut screen = Offscreen::new(&GPU, built_in(name), size, true).unwrap();
            for _ in 0..3 {
                screen.advance(STEP * 50).unwrap();
                let picture = screen.picture().unwrap();
                let is_edge =
                    |&((x, y), _): &((u32, u32), &[u8])| x % (size.width - 1) == 0 || y % (size.height - 1) == 0;
                let edge =
                    size.points().zip(picture.chunks(4)).filter(is_edge).map(|(_, pixel)| pixel[3]).max().unwrap();
                assert!(edge <= 4 && picture.chunks(4).any(|pixel| pixel[3] > 240), "{name} at {size}: {edge}");
            }
        }
    }
}

#[test]
fn glow_and_sparks_add_light_and_the_glow_is_the_same_at_any_size() {
    let light = |toml: &str, size: Size| mean(&burnt(scene(toml), size, 100).picture().unwrap());
    let glow = |size: Size| light("sparks = 0", size) - light("sparks = 0\nglow = 0", size);
    let (small, large) = (glow(Size::new(360, 360)), glow(Size::new(1080, 1080)));
    assert!(small > 1.0 && (large / small - 1.0).abs() < 0.1);
    assert!(light("sparks = 2000", SMALL) > light("sparks = 0", SMALL) + 0.05);
}
