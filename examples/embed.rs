//! Two fires over a host's own scene, in the host's render pass. It writes `embed.png`.

use lieska::wgpu::{self, TextureFormat, TextureUsages, util::DeviceExt};
use lieska::{Dial, Fire, Gpu, Preset, STEP, Scene, Size, Target};

const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const SIDE: u32 = 512;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A game has these already: a device, a frame, a scene, and a texture to set alight.
    let gpu = Gpu::headless(None)?;
    let Gpu { device, queue, .. } = &gpu;
    let frame = texture(&gpu, 2 * SIDE, |_, _| false);
    let wall = wall_pipeline(device);
    let cross = texture(&gpu, SIDE, |x, y| x.abs_diff(256) < 90 && x.abs_diff(256).abs_diff(y.abs_diff(360)) < 14);

    // Make each fire once.
    let (size, target) = (Size::new(SIDE, SIDE), Target { transparent: true, ..FORMAT.into() });
    let torch = Scene::load(&Preset::open("torch")?)?;
    let blue = Scene::load(&Preset::parse("fuel = 'none'\npalette = 'gas'\ncooling-strength = 2\nmargin = 0.1")?)?;
    let mut fires = [Fire::new(device, queue, torch, size, target)?, Fire::new(device, queue, blue, size, target)?];
    fires[1].set_fuel_texture(Some(&cross));

    // Each frame: set any numbers, prepare before your pass, and render within it.
    for step in 0..120u8 {
        fires[0].set(Dial::Glow, f32::from(step) / 60.0)?;
        let mut encoder = device.create_command_encoder(&Default::default());
        fires.iter_mut().for_each(|fire| fire.prepare(&mut encoder, STEP));
        let attachment = wgpu::RenderPassColorAttachment {
            view: &frame,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        pass.set_pipeline(&wall);
        pass.draw(0..3, 0..1);
        for (fire, left) in fires.iter().zip([0, SIDE]) {
            pass.set_viewport(left as f32, 0.0, SIDE as f32, SIDE as f32, 0.0, 1.0);
            fire.render(&mut pass);
        }
        drop(pass);
        queue.submit([encoder.finish()]);
    }

    let pixels = lieska::Camera::new(&gpu).read(frame.texture())?.wait()?;
    let mut file = png::Encoder::new(std::fs::File::create("embed.png")?, 2 * SIDE, SIDE);
    file.set_color(png::ColorType::Rgba);
    Ok(file.write_header()?.write_image_data(&pixels)?)
}

fn texture(gpu: &Gpu, width: u32, is_white: impl Fn(u32, u32) -> bool) -> wgpu::TextureView {
    let pixels: Vec<u8> =
        Size::new(width, SIDE).points().flat_map(|(x, y)| [255 * u8::from(is_white(x, y)); 4]).collect();
    let descriptor = wgpu::TextureDescriptor {
        label: Some("host"),
        size: wgpu::Extent3d { width, height: SIDE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
        view_formats: &[],
    };
    gpu.device
        .create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &pixels)
        .create_view(&Default::default())
}

fn wall_pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("embed.wgsl"));
    let (entry_point, targets) = (None, &[Some(FORMAT.into())]);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("wall"),
        layout: None,
        vertex: wgpu::VertexState { module, entry_point, compilation_options: Default::default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState { module, entry_point, compilation_options: Default::default(), targets }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
