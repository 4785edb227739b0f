//! A scene's compiled pipelines.

use std::collections::HashMap;
use std::sync::Arc;

use strum::VariantArray;
use wgpu::{BlendComponent, BlendFactor, BlendState, TextureFormat};

use super::frame::Spark;
use super::refusal::checked;
use super::resources::{self, SMALL_FORMAT};
use super::stage::{Recipe, Stage};
use crate::{Result, Scene};

/// The render pass that a fire is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The colour attachment's format. sRGB and float formats get linear light, and others sRGB.
    pub format: TextureFormat,
    /// The attachment's sample count.
    pub samples: u32,
    /// The depth attachment's format, if the pass has one. The fire neither tests nor writes it.
    pub depth: Option<TextureFormat>,
    /// Whether to blend the flames over what is there, in place of covering it.
    pub transparent: bool,
}

impl From<TextureFormat> for Target {
    /// An opaque fire in a pass with one sample and no depth.
    fn from(format: TextureFormat) -> Self {
        Self { format, samples: 1, depth: None, transparent: false }
    }
}

/// A scene, compiled for one device and target. Cheap to clone.
///
/// [`Fire::set_scene`](crate::Fire::set_scene) compiles by itself. To keep that off your render
/// thread, compile a `Program` on another and pass it to
/// [`Fire::set_program`](crate::Fire::set_program).
#[derive(Clone)]
pub struct Program {
    pub(super) device: wgpu::Device,
    pub(super) scene: Scene,
    pub(super) target: Target,
    pub(super) passes: HashMap<Stage, Arc<Pass>>,
}

pub(super) struct Pass {
    recipe: Recipe,
    pub pipeline: Pipeline,
    pub layout: wgpu::BindGroupLayout,
    /// Only those that the pass uses.
    pub bindings: Vec<Binding>,
    pub workgroup: [u32; 3],
}

/// A binding's number and name.
pub(super) type Binding = (u32, String);

pub(super) enum Pipeline {
    Compute(wgpu::ComputePipeline),
    Render(wgpu::RenderPipeline),
}

impl Program {
    /// Compiles the passes that `scene` needs. Fails if the driver refuses one, or the target.
    pub fn new(device: &wgpu::Device, scene: Scene, target: Target) -> Result<Self> {
        Self { device: device.clone(), scene: scene.clone(), target, passes: HashMap::new() }.with_scene(scene)
    }

    /// A program for another scene. It compiles only the passes whose source differs.
    pub fn with_scene(&self, scene: Scene) -> Result<Self> {
        let format = self.target.format;
        let is_float =
            matches!(format, TextureFormat::Rgba16Float | TextureFormat::Rgba32Float | TextureFormat::Rg11b10Ufloat);
        let mut passes = HashMap::new();
        for &stage in Stage::VARIANTS.iter().filter(|stage| stage.is_needed(&scene)) {
            let recipe = stage.recipe(&scene, format.is_srgb() || is_float);
            let pass = match self.passes.get(&stage) {
                Some(pass) if pass.recipe == recipe => pass.clone(),
                _ => Arc::new(checked(&self.device, || self.compile(stage, recipe))?),
            };
            passes.insert(stage, pass);
        }
        Ok(Self { device: self.device.clone(), scene, target: self.target, passes })
    }

    /// The scene that it burns.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The device that it was compiled for.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// The render pass that it was compiled for.
    pub fn target(&self) -> Target {
        self.target
    }

    fn compile(&self, stage: Stage, recipe: Recipe) -> Result<Pass> {
        let Reflection { bindings, workgroup, constants } = reflect(&recipe)?;
        let label = Some(stage.into());
        let source = wgpu::ShaderSource::Wgsl(recipe.source.text.as_str().into());
        let module = &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let [options, vertex_options] =
            constants.each_ref().map(|constants| wgpu::PipelineCompilationOptions { constants, ..Default::default() });

        let (layout, pipeline) = if recipe.vertex.is_some() {
            let pipeline = self.render_pipeline(stage, &recipe, module, [options, vertex_options]);
            (pipeline.get_bind_group_layout(0), Pipeline::Render(pipeline))
        } else {
            let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label,
                layout: None,
                module,
                entry_point: Some(recipe.entry),
                compilation_options: options,
                cache: None,
            });
            (pipeline.get_bind_group_layout(0), Pipeline::Compute(pipeline))
        };
        Ok(Pass { recipe, pipeline, layout, bindings, workgroup })
    }

    fn render_pipeline(
        &self,
        stage: Stage,
        recipe: &Recipe,
        module: &wgpu::ShaderModule,
        [options, vertex_options]: [wgpu::PipelineCompilationOptions; 2],
    ) -> wgpu::RenderPipeline {
        let target = if stage == Stage::SmallFlames { SMALL_FORMAT.into() } else { self.target };
        // A spark only ever adds light, even in front of a brighter flame.
        let screen = BlendComponent { dst_factor: BlendFactor::OneMinusSrc, ..BlendComponent::REPLACE };
        let blend = match stage {
            Stage::Sparks => Some(BlendState { color: screen, alpha: BlendComponent::OVER }),
            _ => (target.transparent || stage == Stage::Face).then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        };
        let sparks = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Spark>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32, 3 => Float32],
        })];
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(stage.into()),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: recipe.vertex,
                compilation_options: vertex_options,
                buffers: if stage == Stage::Sparks { &sparks } else { &[] },
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(recipe.entry),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState { blend, ..target.format.into() })],
            }),
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: target.depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: format.has_depth_aspect().then_some(false),
                depth_compare: format.has_depth_aspect().then_some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// What a recipe's entry points use.
struct Reflection {
    bindings: Vec<Binding>,
    workgroup: [u32; 3],
    /// For the compute or fragment stage, and the vertex stage. Safari draws nothing if a stage is
    /// given a constant that it does not use.
    constants: [Vec<(&'static str, f64)>; 2],
}

fn reflect(recipe: &Recipe) -> Result<Reflection> {
    let source = &recipe.source;
    let (module, info) = source.compile()?;
    let find = |name: &str| {
        let index = module.entry_points.iter().position(|entry| entry.name == name);
        index.ok_or_else(|| source.error(naga::Span::UNDEFINED, format!("the entry point `{name}` is missing")))
    };
    let entries = [find(recipe.entry)?, find(recipe.vertex.unwrap_or(recipe.entry))?];

    let mut bindings = Vec::new();
    for (handle, variable) in module.global_variables.iter() {
        let is_used = entries.iter().any(|&entry| !info.get_entry_point(entry)[handle].is_empty());
        if let (true, Some(binding), Some(name)) = (is_used, &variable.binding, &variable.name) {
            if !resources::is_bindable(name) {
                let cause = format!("the engine has no resource named `{name}`");
                return Err(source.error(module.global_variables.get_span(handle), cause));
            }
            bindings.push((binding.binding, name.clone()));
        }
    }
    let constants = entries.map(|entry| {
        let mut alone = naga::Module { entry_points: vec![module.entry_points[entry].clone()], ..module.clone() };
        naga::compact::compact(&mut alone, naga::compact::KeepUnused::No);
        let is_used = |name: &str| alone.overrides.iter().any(|(_, used)| used.name.as_deref() == Some(name));
        recipe.constants.iter().copied().filter(|(name, _)| is_used(name)).collect()
    });
    Ok(Reflection { bindings, workgroup: module.entry_points[entries[0]].workgroup_size, constants })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Gpu, Preset};

    #[test]
    fn a_stage_gets_only_the_constants_that_it_uses() {
        let scene = Scene::load(&Preset::default()).unwrap();
        let names = |stage: Stage| {
            let constants = reflect(&stage.recipe(&scene, true)).unwrap().constants;
            constants.map(|constants| constants.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(" "))
        };
        assert_eq!(names(Stage::Flames), ["PLAIN GLOW LINEAR", ""]);
        assert_eq!(names(Stage::Face), ["PLAIN LINEAR", "PLAIN"]);
        assert_eq!(names(Stage::Sparks), ["LINEAR", ""]);
    }

    #[test]
    fn a_slider_compiles_nothing_and_a_new_flow_only_the_air() {
        let scene = |toml: &str| Scene::load(&Preset::parse(toml).unwrap()).unwrap();
        let device = Gpu::headless(None).unwrap().device;
        let first = Program::new(&device, scene("flow = 'wave'"), TextureFormat::Rgba8Unorm.into()).unwrap();
        let compiled = |toml: &str| -> Vec<Stage> {
            let passes = first.with_scene(scene(toml)).unwrap().passes.into_iter();
            passes.filter(|(stage, pass)| !Arc::ptr_eq(pass, &first.passes[stage])).map(|(stage, _)| stage).collect()
        };
        assert_eq!(compiled("flow = 'wave'\nsway = 2\nspeed = 1\nradius = 0.004"), []);
        assert_eq!(compiled("flow = 'wind'"), [Stage::Air]);
    }
}
