use std::path::Path;

use lieska::{Preset, Rule, SETTINGS, Scene, Size};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn a_saved_preset_moves_with_its_files_and_renders_the_same() {
    let folder = Folder::new();
    let flow =
        folder.write(&format!("old/flows/my {QUOTE}flow{QUOTE}.wgsl"), lieska::Catalogue::Flows.text("wave").unwrap());
    let mut preset = Preset::parse("sway = 1.25\nspeed = 0.1\ntext = \"it's \\\"<&>\\\"\\nhere\"").unwrap();
    preset.set("flow", &flow).unwrap();
    let original = Scene::load(&preset).unwrap();
    folder.write("old/mine.toml", original.to_preset().to_toml(Path::new(&folder.path("old"))));
    std::fs::rename(folder.path("old"), folder.path("new")).unwrap();

    let reopened = Scene::load(&Preset::open(&folder.path("new/mine.toml")).unwrap()).unwrap();
    assert_eq!(reopened.settings().text, "it's \"<&>\"\nhere");
    assert!(burnt(original, SMALL, 30).picture() == burnt(reopened, SMALL, 30).picture());
}

#[test]
fn stored_files_open_whole_and_are_saved_as_version_2() {
    for version in [1, 2] {
        let file = in_repository(&format!("tests/data/stored/version-{version}.toml"));
        let scene = Scene::load(&Preset::open(file.to_str().unwrap()).unwrap()).unwrap();
        let table = |text: &str| text.parse::<toml::Table>().unwrap();
        let again = table(&scene.to_preset().to_toml(file.parent().unwrap()));
        for (key, value) in table(&std::fs::read_to_string(&file).unwrap()) {
            assert_eq!(again[&key], if key == "version" { 2.into() } else { value }, "{key}");
        }
        assert_eq!(again["layers"].as_integer(), Some(if version == 1 { 1 } else { 5 }));
    }
}

#[test]
fn a_new_key_in_an_old_preset_is_the_flows_parameter_if_it_has_one() {
    let folder = Folder::new();
    let flow = folder.write("a.wgsl", "//! blue = 3\noverride smoke = 1.0; // 0..9\noverride blue = 2.0;\nfn flow(p: vec2f, t: f32) -> vec2f { return p; }");
    let values = |toml: &str| {
        let scene = scene(&format!("{toml}\nflow = '{flow}'"));
        let parameters: Vec<f32> = scene.parameters().map(|(_, value)| value).collect();
        (scene.settings().smoke, scene.settings().layers, parameters)
    };
    assert_eq!(values("smoke = 7\nlayers = 3"), (0.0, 3, vec![7.0, 3.0]));
    assert_eq!(values("version = 2\nsmoke = 0.5\nflow-smoke = 7"), (0.5, 4, vec![7.0, 3.0]));
    assert_eq!(scene("version = 1\nsmoke = 0.5").settings().smoke, 0.5);
    assert_eq!(scene("flow = 'tornado'").settings().surge, 1.0);
    assert_mentions(&error("smoke = 7"), &["smoke", "0 to 2"]);
    folder.run("render --flow a.wgsl --set smoke=7 --size 9x9 --warmup 0 -o -");
    folder.fail(2, "render --set smoke=7 -o -");
}

#[test]
fn a_preset_reads_the_same_however_it_is_saved() {
    let folder = Folder::new();
    for bytes in as_saved("Version = 1\n\n\tRULE = \"Classic\"\nfuel_size = 2 # wide\n") {
        let scene = Scene::load(&Preset::open(&folder.write("a.toml", bytes)).unwrap()).unwrap();
        assert_eq!((scene.settings().rule, scene.settings().fuel_size), (Rule::Classic, 2.0));
    }
}

#[test]
fn mistakes_get_the_nearest_name_or_the_range() {
    assert_mentions(&error("turbulance = 1"), &["turbulance", "`turbulence`"]);
    assert_mentions(&error("flow = 'wave'\nswya = 1"), &["swya", "`sway`"]);
    assert_mentions(&error("flow = 'wave'\nsway = 9"), &["sway", "9", "0 to 2"]);
    assert_mentions(&error("speed = nan"), &["speed", "0 to 2"]);
    assert_mentions(&error("flow = 'vortx'"), &["`vortex`"]);
    assert_mentions(&error("fuel = 'rign'"), &["`ring`"]);
    assert_mentions(&error("rule = 'clasic'"), &["`classic`"]);
    assert_mentions(&error("version = 3"), &["version", "newer"]);
    assert_mentions(&error(&format!("text = '{}'", "a".repeat(10_001))), &["10000 characters"]);
    let folder = Folder::new();
    let opened = Preset::open(&folder.write("mine.toml", "version = 1\nglwo = 1")).unwrap();
    assert_mentions(&Scene::load(&opened).err().unwrap().to_string(), &["mine.toml", "`glow`"]);
    let opened = Preset::open(&folder.write("mine.toml", "version = '1'\nflow = 'vortx'")).unwrap();
    assert_mentions(&Scene::load(&opened).err().unwrap().to_string(), &["mine.toml", "`vortex`"]);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn whatever_is_set_survives_saving(
        setting in 0..SETTINGS.len(),
        value in "-?[0-9]{0,2}(\\.[0-9]{0,3})?|[0-9]{1,6}x[0-9]{1,6}|on|OFF|inf|Dark|\\PC{0,12}",
    ) {
        let (mut preset, key) = (Preset::newest(), SETTINGS[setting].key());
        match preset.set(&key, &value) {
            Ok(()) if preset.files().is_empty() => prop_assert_eq!(Preset::parse(&preset.to_toml(Path::new("."))).unwrap(), preset),
            Ok(()) => prop_assert!(Preset::parse(&preset.to_toml(Path::new("."))).unwrap().states(&key)),
            Err(error) => prop_assert!(error.to_string().contains(&key)),
        }
    }

    #[test]
    fn a_size_is_within_its_limits_or_refused(text in " ?[-+]?[0-9]{0,11} ?[xX×] ?[0-9]{0,6}|\\PC{0,9}") {
        match text.parse::<Size>() {
            Ok(size) => prop_assert!((1..=Size::MAX_PIXELS).contains(&size.count()) && size.to_string().parse() == Ok(size)),
            Err(error) => prop_assert!(error.to_string().contains(&text)),
        }
    }
}
