use lieska::{Catalogue, Offscreen, STEP, Size};

use crate::support::*;

/// After a change of look that you mean, run the tests with `LIESKA_NEW_SNAPSHOTS=1`.
#[test]
fn every_preset_looks_as_its_snapshot_does() {
    for name in Catalogue::Presets.names() {
        let picture =
            image::RgbaImage::from_raw(640, 360, burnt(built_in(name), Size::new(640, 360), 90).picture().unwrap());
        let small = image::DynamicImage::from(image::imageops::thumbnail(&picture.unwrap(), 64, 36)).into_rgb8();
        let file = in_repository(&format!("tests/data/snapshots/{name}.png"));
        if std::env::var_os("LIESKA_NEW_SNAPSHOTS").is_some() {
            small.save(&file).unwrap();
        }
        let expected = image::open(&file).unwrap().into_rgb8();
        // Floats differ a little from one GPU to the next.
        assert!(mean_difference(&small, &expected) < 0.06 * mean(&expected), "{name}");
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
