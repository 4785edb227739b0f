//! The baseline: the port that anyone would write first. Its WGSL is in `shaders/textbook/`.

use std::f32::consts::TAU;

use lieska::wgpu::util::DeviceExt;
use lieska::wgpu::{self, BindingResource, TextureFormat, TextureUsages};
use lieska::{Gpu, Palette, Rule, Size, texture_descriptor};

pub const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

pub struct Textbook {
    queue: wgpu::Queue,
    size: Size,
    uniforms: wgpu::Buffer,
    step: wgpu::ComputePipeline,
    draw: wgpu::RenderPipeline,
    step_groups: [wgpu::BindGroup; 2],
    draw_groups: [wgpu::BindGroup; 2],
    steps_done: u32,
}

impl Textbook {
    pub fn new(gpu: &Gpu, rule: Rule, size: Size, palette: &Palette) -> Self {
        let device = &gpu.device;
        let (source, format) = match rule {
            Rule::Classic => {
                (wgpu::include_wgsl!("../../../../shaders/textbook/classic.wgsl"), TextureFormat::R32Float)
            }
            Rule::Smooth => {
                (wgpu::include_wgsl!("../../../../shaders/textbook/smooth.wgsl"), TextureFormat::Rgba16Float)
            }
        };
        let step = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("textbook step"),
            layout: None,
            module: &device.create_shader_module(source),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let draw = draw_pipeline(device);

        let heat = [0, 1].map(|_| texture(gpu, size, format, TextureUsages::STORAGE_BINDING, &[]));
        let map = match rule {
            Rule::Classic => image(gpu, size, TextureFormat::R8Unorm, |x, y| [classic_cooling(x, y)]),
            Rule::Smooth => image(gpu, Size::new(256, 256), FORMAT, |x, y| {
                [0.0, 1.0, 2.0, 3.0].map(|channel| (127.5 + 42.0 * ripples(x, y, channel)) as u8)
            }),
        };
        let palette = image(gpu, Size::new(256, 1), FORMAT, |x, _| palette.entries()[x as usize]);
        let uniforms = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("textbook uniforms"),
            contents: &[0; 16],
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
        });
        let [tiled, clamped] = [wgpu::AddressMode::Repeat, wgpu::AddressMode::ClampToEdge].map(|mode| {
            let (address_mode_u, address_mode_v, mag_filter) = (mode, mode, wgpu::FilterMode::Linear);
            let min_filter = mag_filter;
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u,
                address_mode_v,
                mag_filter,
                min_filter,
                ..Default::default()
            })
        });

        let (view, sampler) = (BindingResource::TextureView, BindingResource::Sampler);
        let step_groups = [0, 1].map(|side| {
            let all = [
                view(&heat[side]),
                view(&heat[1 - side]),
                uniforms.as_entire_binding(),
                view(&map),
                sampler(&tiled),
                sampler(&clamped),
            ];
            group(device, &step.get_bind_group_layout(0), &all[..if rule == Rule::Smooth { 6 } else { 4 }])
        });
        let draw_groups = [0, 1].map(|side| {
            group(device, &draw.get_bind_group_layout(0), &[view(&heat[side]), view(&palette), sampler(&clamped)])
        });
        Self { queue: gpu.queue.clone(), size, uniforms, step, draw, step_groups, draw_groups, steps_done: 0 }
    }

    /// Steps in one submission share their uniforms, which only makes the baseline cheaper.
    pub fn step(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let scroll = 3 * (self.steps_done % self.size.height.div_ceil(3));
        let time = self.steps_done as f32 / 60.0;
        self.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&[scroll, time.to_bits()]));
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.step);
        pass.set_bind_group(0, &self.step_groups[self.steps_done as usize % 2], &[]);
        pass.dispatch_workgroups(self.size.width.div_ceil(8), self.size.height.div_ceil(8), 1);
        self.steps_done += 1;
    }

    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.draw);
        pass.set_bind_group(0, &self.draw_groups[self.steps_done as usize % 2], &[]);
        pass.draw(0..4, 0..1);
    }
}

fn classic_cooling(x: u32, y: u32) -> u8 {
    (1.0 + 1.5 * ripples(x, y, 0.0)) as u8
}

/// Three waves that tile every 256 texels, and stand in for noise.
fn ripples(x: u32, y: u32, phase: f32) -> f32 {
    let wave = |across: f32, down: f32| (TAU * (across * x as f32 + down * y as f32) / 256.0 + phase * across).sin();
    wave(3.0, 2.0) + wave(-7.0, 3.0) + wave(11.0, 5.0)
}

fn draw_pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("../../../../shaders/textbook/draw.wgsl"));
    let (entry_point, compilation_options) = (None, wgpu::PipelineCompilationOptions::default());
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("textbook draw"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point,
            compilation_options: compilation_options.clone(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point,
            compilation_options,
            targets: &[Some(FORMAT.into())],
        }),
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn group(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, resources: &[BindingResource]) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("textbook"), layout, entries: &entries })
}

fn image<const N: usize>(
    gpu: &Gpu,
    size: Size,
    format: TextureFormat,
    texel: impl Fn(u32, u32) -> [u8; N],
) -> wgpu::TextureView {
    let bytes: Vec<u8> = size.points().flat_map(|(x, y)| texel(x, y)).collect();
    texture(gpu, size, format, TextureUsages::COPY_DST, &bytes)
}

pub fn texture(gpu: &Gpu, size: Size, format: TextureFormat, usage: TextureUsages, bytes: &[u8]) -> wgpu::TextureView {
    let descriptor = texture_descriptor("benchmark", size, format, usage | TextureUsages::TEXTURE_BINDING);
    let texture = match bytes {
        [] => gpu.device.create_texture(&descriptor),
        _ => gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), bytes),
    };
    texture.create_view(&Default::default())
}

#[cfg(test)]
mod tests {
    use lieska::export::{Channels, encode_png};
    use lieska::{Camera, Loader, Offscreen, Preset, STEP, clearing_pass};

    use super::*;

    fn picture(gpu: &Gpu, rule: Rule, size: Size, palette: &Palette, steps: u32) -> Vec<u8> {
        let mut textbook = Textbook::new(gpu, rule, size, palette);
        let target = texture(gpu, size, FORMAT, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC, &[]);
        for _ in 0..steps {
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            textbook.step(&mut encoder);
            textbook.render(&mut clearing_pass(&mut encoder, &target, wgpu::Color::BLUE));
            gpu.queue.submit([encoder.finish()]);
        }
        Camera::new(gpu).read(target.texture()).unwrap().wait().unwrap()
    }

    #[test]
    fn the_classic_port_gives_the_same_bits_as_the_fast_step() {
        let gpu = Gpu::headless(None).unwrap();
        for (size, steps) in [(Size::new(37, 41), 1), (Size::new(64, 64), 100), (Size::new(161, 100), 300)] {
            let (map, mut loader) =
                (Vec::from_iter(size.points().map(|(x, y)| classic_cooling(x, y))), Loader::without_disk());
            loader.supply("map.png", encode_png(&map, size, Channels::Heat).unwrap());
            let scene = loader.load(&Preset::parse("rule = 'classic'\ncooling-map = 'map.png'").unwrap()).unwrap();
            let textbook = picture(&gpu, Rule::Classic, size, scene.palette(), steps);
            let mut fast = Offscreen::new(&gpu, scene, size, false).unwrap();
            fast.advance(STEP * steps).unwrap();
            assert!(textbook == fast.picture().unwrap() && textbook.chunks(4).any(|pixel| pixel[0] == 255), "{size}");
        }
    }

    #[test]
    fn the_smooth_port_burns_from_the_floor_rises_at_its_speed_and_cools() {
        let (gpu, size) = (Gpu::headless(None).unwrap(), Size::new(200, 200));
        let grey = Palette::load(&Preset::parse("palette = 'black,white'").unwrap()).unwrap();
        let rows = |steps: u32| -> Vec<u32> {
            let mean = |row: &[u8]| row.iter().step_by(4).map(|&level| u32::from(level)).sum::<u32>() / size.width;
            picture(&gpu, Rule::Smooth, size, &grey, steps).chunks(800).map(mean).collect()
        };
        // In half a second the heat has come 0.21 of the height, from fuel that is 0.03 deep.
        let (early, late) = (rows(30), rows(200));
        assert!(early[199] == 255 && early[165] > 60 && early[130] == 0, "{early:?}");
        assert!(late[0] == 0 && late[130] > 10 && late[130] < late[160] && late[160] < late[190], "{late:?}");
    }
}
