use lieska::wgpu::util::DeviceExt;
use lieska::wgpu::{self, TextureFormat, TextureUsages};
use lieska::{Camera, Fire, STEP, Size, Target, texture_descriptor};

use crate::support::*;

const SIZE: Size = Size::new(64, 64);

/// Draws a fire over blue in a host's pass, and gives it back as sRGB bytes.
fn drawn_in(target: Target, toml: &str) -> Vec<u8> {
    let texture = |format, sample_count, usage| {
        let descriptor = texture_descriptor("host", SIZE, format, TextureUsages::RENDER_ATTACHMENT | usage);
        GPU.device
            .create_texture(&wgpu::TextureDescriptor { sample_count, ..descriptor })
            .create_view(&Default::default())
    };
    let resolved = texture(target.format, 1, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC);
    let multisampled = (target.samples > 1).then(|| texture(target.format, target.samples, TextureUsages::empty()));
    let depth = target.depth.map(|format| texture(format, target.samples, TextureUsages::empty()));

    let mut fire = Fire::new(&GPU.device, &GPU.queue, scene(toml), SIZE, target).unwrap();
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    (0..4).for_each(|_| fire.prepare(&mut encoder, STEP * 10));
    fire.render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: multisampled.as_ref().unwrap_or(&resolved),
            depth_slice: None,
            resolve_target: multisampled.as_ref().map(|_| &resolved),
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLUE), store: wgpu::StoreOp::Store },
        })],
        depth_stencil_attachment: depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Store }),
            stencil_ops: None,
        }),
        ..Default::default()
    }));
    let encoded = texture(TextureFormat::Rgba8UnormSrgb, 1, TextureUsages::COPY_SRC);
    wgpu::util::TextureBlitter::new(&GPU.device, TextureFormat::Rgba8UnormSrgb).copy(
        &GPU.device,
        &mut encoder,
        &resolved,
        &encoded,
    );
    GPU.queue.submit([encoder.finish()]);
    let readable = if target.format == TextureFormat::Rgba16Float { encoded } else { resolved };
    Camera::new(&GPU).read(readable.texture()).unwrap().wait().unwrap()
}

#[test]
fn every_kind_of_target_shows_the_same_colours() {
    use TextureFormat::*;
    for toml in [
        "sparks = 0",
        "version = 2\nsparks = 0",
        "rule = 'classic'\ncell = 2",
        "palette = '#808080,#808080'\nsparks = 0",
    ] {
        let plain = drawn_in(Rgba8Unorm.into(), toml);
        let mut targets = [Rgba8UnormSrgb, Bgra8Unorm, Bgra8UnormSrgb, Rgba16Float].map(Target::from).to_vec();
        targets.push(Target { samples: 4, depth: Some(Depth24PlusStencil8), ..Bgra8UnormSrgb.into() });
        targets.push(Target { depth: Some(Depth32Float), ..Rgba8Unorm.into() });
        for target in targets {
            assert!(difference(&drawn_in(target, toml), &plain) <= 1, "{target:?} with {toml}");
        }
        assert_eq!(toml.contains("#808080"), plain.chunks(4).all(|pixel| pixel == [128, 128, 128, 255]));
    }
}

#[test]
fn a_view_that_the_fire_clears_for_itself_shows_what_a_hosts_pass_does() {
    for rest in ["", "palette = 'navy,red,white'", "rule = 'classic'", "face = 'paper'\nburnt = 0.5"] {
        let toml = format!("version = 2\nfuel = 'point'\nglow = 0\n{rest}");
        let mut screen = burnt(scene(&toml), SIZE, 0);
        (0..4).for_each(|_| screen.advance(STEP * 10).unwrap());
        assert!(screen.picture().unwrap() == drawn_in(TextureFormat::Rgba8Unorm.into(), &toml), "{rest}");
    }
}

#[test]
fn a_transparent_fire_leaves_the_hosts_picture_around_it() {
    let target = Target { transparent: true, samples: 4, ..TextureFormat::Rgba8UnormSrgb.into() };
    let picture = drawn_in(target, "text = 'o'\nfuel-size = 0.5");
    assert!(picture[..4] == [0, 0, 255, 255] && picture.chunks(4).any(|pixel| pixel[0] > 240 && pixel[2] < 200));
}

#[test]
fn a_hosts_texture_is_fuel_for_one_fire_and_not_for_another() {
    let descriptor = texture_descriptor("fuel", SIZE, TextureFormat::R8Unorm, TextureUsages::TEXTURE_BINDING);
    let pixels: Vec<u8> = SIZE.points().map(|(x, y)| 255 * u8::from(x > 40 && y > 50)).collect();
    let texture = GPU.device.create_texture_with_data(&GPU.queue, &descriptor, Default::default(), &pixels);
    for rule in ["smooth", "classic"] {
        let [mut fed, mut other] =
            [0, 1].map(|_| burnt(scene(&format!("rule = '{rule}'\nfuel = 'none'")).showing_heat(), SIZE, 0));
        fed.fire().set_fuel_texture(Some(&texture.create_view(&Default::default())));
        [&mut fed, &mut other].into_iter().for_each(|screen| screen.advance(STEP * 20).unwrap());
        assert!(Heat::of(&mut fed).weighted(|x, _| x) > 0.2 && Heat::of(&mut other).mean() == 0.0, "{rule}");
    }
}

#[test]
fn heat_takes_four_bytes_a_cell_and_everything_six_at_4k() {
    for toml in ["", "version = 2", "text = 'Lieska'", "rule = 'classic'\ncell = 1"] {
        let size = Size::new(3840, 2160);
        let cost = burnt(scene(toml), size, 0).fire().tally();
        let (heat, all) = (cost.heat_bytes, cost.texture_bytes);
        assert!(heat <= 4 * size.count() as u64 && all <= 6 * size.count() as u64, "{toml}: {heat} and {all}");
    }
}

#[test]
fn a_pipeline_that_the_driver_refuses_is_an_error_and_the_old_scene_burns_on() {
    // A device with wgpu's own error handler, which panics.
    let (device, queue) = pollster::block_on(GPU.adapter.request_device(&Default::default())).unwrap();
    let light = |toml: &str| Fire::new(&device, &queue, scene(toml), SIZE, TextureFormat::Rgba32Float.into());
    assert_mentions(&light("").err().unwrap().to_string(), &["refused", "Rgba32Float"]);

    // Sparks need a format that blends.
    let mut fire = light("rule = 'classic'").unwrap();
    assert!(fire.set_scene(scene("")).is_err() && fire.settings().rule == lieska::Rule::Classic);
    let mut encoder = device.create_command_encoder(&Default::default());
    fire.prepare(&mut encoder, STEP);
    queue.submit([encoder.finish()]);
}

#[test]
fn any_number_of_steps_and_changes_fit_in_one_encoder() {
    let burn = |steps_to_a_submission: u32| {
        let mut screen = burnt(scene("rule = 'classic'\ncooling = 'random'").showing_heat(), SIZE, 0);
        for batch in 0..600 / steps_to_a_submission {
            let mut encoder = GPU.device.create_command_encoder(&Default::default());
            for step in (0..steps_to_a_submission).map(|step| batch * steps_to_a_submission + step) {
                if step % 5 == 0 {
                    let at = [(step % 50) as f32 / 100.0, 0.0];
                    screen.fire().douse(lieska::Stroke { from: [0.0; 2], to: [0.5, 0.0], radius: 0.06 });
                    screen.fire().paint(lieska::Stroke { from: at, to: at, radius: 0.05 });
                }
                screen.fire().prepare(&mut encoder, STEP);
            }
            GPU.queue.submit([encoder.finish()]);
        }
        Heat::of(&mut screen)
    };
    assert!(burn(600) == burn(1));
}

#[test]
fn a_dropped_encoder_loses_neither_the_fuel_nor_the_heat() {
    for toml in ["", "rule = 'classic'\nfuel = 'floor'"] {
        let [steady, dropped] = [false, true].map(|drops| {
            let drop_one = |fire: &mut Fire| {
                if drops {
                    fire.prepare(&mut GPU.device.create_command_encoder(&Default::default()), Default::default());
                }
            };
            let mut screen = burnt(scene(toml).showing_heat(), SIZE, 0);
            drop_one(screen.fire());
            screen.advance(STEP * 60).unwrap();
            screen.fire().resize(Size::new(90, 70)).unwrap();
            drop_one(screen.fire());
            Heat::of(&mut screen)
        });
        assert!(steady.mean() > 10.0 && steady == dropped, "{toml}");
    }
}
