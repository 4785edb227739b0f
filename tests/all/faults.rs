use lieska::wgpu::{self, TextureFormat};
use lieska::{Camera, Catalogue, Fire, Gpu, Kind, Loader, Offscreen, Preset, SETTINGS, STEP, Size};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn a_lost_device_is_an_error() {
    let gpu = Gpu::headless(None).unwrap();
    let mut screen = Offscreen::new(&gpu, scene(""), SMALL, false).unwrap();
    screen.advance(STEP).unwrap();
    gpu.device.destroy();
    assert_mentions(&screen.advance(STEP * 60).and_then(|()| screen.picture()).unwrap_err().to_string(), &["GPU"]);
}

#[test]
fn a_device_with_low_limits_burns_what_fits_and_refuses_the_rest() {
    let descriptor =
        wgpu::DeviceDescriptor { required_limits: wgpu::Limits::downlevel_defaults(), ..Default::default() };
    let (device, queue) = pollster::block_on(Gpu::headless(None).unwrap().adapter.request_device(&descriptor)).unwrap();
    for toml in ["text = 'a'", "version = 2\nlayers = 8\nsmoke = 1", "rule = 'classic'\ncell = 1"] {
        let mut fire = Fire::new(&device, &queue, scene(toml), SMALL, TextureFormat::Rgba8Unorm.into()).unwrap();
        for size in [Size::new(2048, 1), Size::new(1, 2048), Size::new(2048, 64)] {
            fire.resize(size).unwrap();
            let mut encoder = device.create_command_encoder(&Default::default());
            fire.prepare(&mut encoder, STEP);
            queue.submit([encoder.finish()]);
        }
        assert_mentions(&fire.resize(Size::new(16385, 64)).unwrap_err().to_string(), &["16385x64", "2048"]);
        assert_eq!(fire.size(), Size::new(2048, 64));
    }
}

#[test]
fn rows_of_any_width_read_back_unsheared() {
    for width in [1, 63, 65, 1366] {
        let heat = heat("speed = 0\nturbulence = 0\npinch = 0\nflicker = 0\nfuel-size = 8", Size::new(width, 400), 3);
        assert!((0..width).all(|x| heat.at(x, 380) == 255 && heat.at(x, 200) == 0), "{width}");
    }
}

#[test]
fn resizes_and_new_scenes_leave_no_gpu_object_behind() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let mut loader = Loader::default();
    let scenes = ["hearth", "gas", "title"].map(|name| loader.load(&Preset::open(name).unwrap()).unwrap());
    let mut fire = Fire::new(&device, &queue, scenes[0].clone(), SMALL, TextureFormat::Rgba8Unorm.into()).unwrap();
    let programs = scenes.map(|scene| fire.program().with_scene(scene).unwrap());
    let mut live_after = |rounds: std::ops::Range<u32>| {
        for round in rounds {
            fire.resize(Size::new(20 + round % 50, 360)).unwrap();
            fire.set_program(programs[round as usize % 3].clone());
            let mut encoder = device.create_command_encoder(&Default::default());
            fire.prepare(&mut encoder, STEP);
            queue.submit([encoder.finish()]);
        }
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let hub = instance.generate_report().unwrap().hub;
        [hub.textures, hub.texture_views, hub.buffers, hub.bind_groups].map(|kind| kind.num_kept_from_user)
    };
    assert_eq!(live_after(0..10), live_after(10..1000));
}

#[test]
fn a_camera_refuses_a_format_that_it_cannot_read() {
    let mut fire = Fire::new(&GPU.device, &GPU.queue, scene(""), SMALL, TextureFormat::Rgba16Float.into()).unwrap();
    assert_mentions(&Camera::new(&GPU).shoot(&mut fire).err().unwrap().to_string(), &["Rgba16Float"]);
}

#[test]
#[ignore = "needs the Vulkan validation layers"]
fn the_validation_layers_report_nothing_for_any_preset() {
    for name in Catalogue::Presets.names() {
        let folder = Folder::new();
        let mut command = folder.lieska(&format!("render {name} --size 97x61 --warmup 3 --frames 2 --alpha -o a.apng"));
        command
            .env("WGPU_BACKEND", "vulkan")
            .env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation")
            .env("VK_LOADER_DEBUG", "layer");
        let output =
            succeed(command.env("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT"));
        let said = text(&[output.stdout, output.stderr].concat());
        assert!(
            said.contains("Insert instance layer") && said.contains("VK_LAYER_KHRONOS_validation"),
            "the layer is missing"
        );
        assert!(!said.contains("Validation Error") && !said.contains("Validation Warning"), "{name}: {said}");
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn settings_at_their_ends_give_a_sound_picture_or_a_refusal(
        picks in prop::collection::vec(0usize..12, SETTINGS.len()),
        (width, height) in (1u32..70, 1u32..70),
    ) {
        let mut preset = Preset::newest();
        for (setting, pick) in SETTINGS.iter().zip(picks) {
            let values: Vec<String> = match &setting.kind {
                Kind::Number(range) => vec![range.start().to_string(), range.end().to_string()],
                Kind::Whole(range) => vec![range.start().to_string(), range.end().to_string()],
                Kind::Switch => vec!["true".into(), "false".into()],
                Kind::Choice(words) => words.iter().map(|word| word.to_string()).collect(),
                Kind::Source(Some(set)) => set.names().into_iter().map(String::from).collect(),
                Kind::Text => vec![String::new(), "Aj".into()],
                _ => continue,
            };
            preset.set(&setting.key(), &values[pick % values.len()]).unwrap();
        }
        let extreme = lieska::Scene::load(&preset).unwrap();
        let rule = extreme.settings().rule;
        let mut screen = burnt(extreme, Size::new(width, height), 12);
        prop_assert!(screen.picture().unwrap().chunks(4).all(|pixel| pixel[3] == 255));
        // Nothing of it outlasts a return to a calm scene.
        screen.fire().set_scene(scene(&format!("rule = '{rule}'\nfuel = 'none'\ncooling = 'constant'\ncooling-strength = 16"))).unwrap();
        screen.advance(STEP * 220).unwrap();
        prop_assert!(screen.picture().unwrap().chunks(4).all(|pixel| pixel == [0, 0, 0, 255]));
    }
}
