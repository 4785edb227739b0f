//! Compiles one pass, and finds out from its WGSL what it binds.

use std::sync::Arc;

use super::field::Field;
use super::frame::Spark;
use super::pass::{Code, Drawing, Ink};
use super::target::Target;
use crate::scene::Source;
use crate::{Result, Rule, Scene};

/// The shaders that turn heat into light. A user's own may show something where there is no heat.
const LIGHTING: &[&str] = &["smooth/unpack", "smooth/skin", "smooth/fade", "smooth/folds", "smooth/sheets", "draw"];

/// Everything that a pipeline is made from. While it stays equal, the pipeline is kept.
#[derive(PartialEq)]
pub(super) struct Recipe {
    pub source: Source,
    pub code: Code,
    target: Target,
}

pub(super) struct Pipeline {
    pub recipe: Recipe,
    shader: Arc<Shader>,
    pub compiled: Compiled,
    pub layout: wgpu::BindGroupLayout,
    /// Only those that the pass uses, with their numbers.
    pub bindings: Vec<(u32, Binding)>,
    /// The ping-pong fields among them.
    pub pairs: Vec<&'static str>,
}

/// A recipe's source, parsed. That takes longer than the rest, so passes with the same source share it.
struct Shader {
    whole: naga::Module,
    module: wgpu::ShaderModule,
}

pub(super) enum Compiled {
    Compute(wgpu::ComputePipeline, [u32; 3]),
    Render(wgpu::RenderPipeline),
}

/// The names in `shaders/shared/bindings.wgsl`.
#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Binding {
    Frame,
    Sparks,
    Clamped,
    Tiled,
    BlockyIfPlain,
    #[strum(disabled)]
    Read(&'static str),
    #[strum(disabled)]
    Write(&'static str),
}

impl Recipe {
    pub fn new(code: &Code, scene: &Scene, hosts: Target) -> Self {
        let (s, mut code, mut source) = (&scene.settings, code.clone(), Source::default());
        if let Some(role) = code.calls {
            source.push(role.key(), &scene.cast.wgsl(role));
            code.switches.push(("HAS_SHADER", scene.has(role)));
        }
        code.switches.extend([("WRAP", s.wraps()), ("OBSTACLE", scene.obstacle.is_some())]);
        let cells = format!("{}/cells", s.rule);
        for name in ["shared/frame", "shared/bindings", "shared/common", &cells].iter().chain(code.files) {
            scene.shaders.append(name, &mut source);
        }
        // The other passes serve any target.
        let is_for_host = code.drawing.is_some_and(|drawing| drawing.into.is_empty());
        let target = if is_for_host { hosts } else { wgpu::TextureFormat::Rgba8Unorm.into() };
        if code.drawing.is_some() {
            code.switches.extend([
                ("PLAIN", s.is_plain()),
                ("LAYERED", s.rule == Rule::Smooth && s.layers > 1),
                ("DEEP", s.layers > 4),
                ("SKIPS_COLD", !LIGHTING.iter().any(|name| scene.shaders.is_changed(name))),
                ("OPAQUE", !target.transparent),
                ("LINEAR", target.takes_linear_light()),
            ]);
        }
        Self { source, code, target }
    }

    /// The entry point alone, with nothing that it does not use.
    pub fn stage(&self, module: &naga::Module, name: &str) -> Result<naga::Module> {
        let mut alone = module.clone();
        alone.entry_points.retain(|entry| entry.name == name);
        if alone.entry_points.is_empty() {
            return Err(self.source.error(naga::Span::UNDEFINED, format!("the entry point `{name}` is missing")));
        }
        naga::compact::compact(&mut alone, naga::compact::KeepUnused::No);
        Ok(alone)
    }

    /// Safari draws nothing if a stage is given a constant that it does not use.
    pub fn constants(&self, stage: &naga::Module) -> Vec<(&'static str, f64)> {
        let is_used = |name: &str| stage.overrides.iter().any(|(_, used)| used.name.as_deref() == Some(name));
        self.code.switches.iter().filter(|(name, _)| is_used(name)).map(|&(name, is_on)| (name, is_on.into())).collect()
    }

    fn bindings(&self, stages: [&naga::Module; 2], fields: &[Field]) -> Result<Vec<(u32, Binding)>> {
        let field = |name: &str| fields.iter().find(|field| field.name == name).map(|field| field.name);
        let mut bindings = Vec::new();
        for variables in stages.map(|stage| &stage.global_variables) {
            for (handle, variable) in variables.iter() {
                let (Some(place), Some(name)) = (&variable.binding, &variable.name) else { continue };
                let written = || name.strip_suffix("_out").and_then(field).map(Binding::Write);
                let Some(binding) = name.parse().ok().or(field(name).map(Binding::Read)).or_else(written) else {
                    let cause = format!("this rule has no resource named `{name}`");
                    return Err(self.source.error(variables.get_span(handle), cause));
                };
                if !bindings.contains(&(place.binding, binding)) {
                    bindings.push((place.binding, binding));
                }
            }
        }
        Ok(bindings)
    }
}

impl Shader {
    fn new(device: &wgpu::Device, source: &Source) -> Result<Arc<Self>> {
        let ((whole, _), source) = (source.compile()?, wgpu::ShaderSource::Wgsl(source.text.as_str().into()));
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("fire"), source });
        Ok(Arc::new(Self { whole, module }))
    }
}

impl Pipeline {
    /// `kin` is a pipeline with the same source.
    pub fn new(device: &wgpu::Device, recipe: Recipe, fields: &[Field], kin: Option<&Self>) -> Result<Self> {
        let shader = kin.map_or_else(|| Shader::new(device, &recipe.source), |kin| Ok(kin.shader.clone()))?;
        let (Code { entry, drawing, .. }, Shader { whole, module }) = (recipe.code.clone(), &*shader);
        let main = recipe.stage(whole, entry)?;
        let vertex = drawing.map(|drawing| recipe.stage(whole, drawing.vertex)).transpose()?.unwrap_or_default();
        let bindings = recipe.bindings([&main, &vertex], fields)?;
        let constants = [&main, &vertex].map(|stage| recipe.constants(stage));
        let options =
            constants.each_ref().map(|constants| wgpu::PipelineCompilationOptions { constants, ..Default::default() });

        let (layout, compiled) = if let Some(drawing) = drawing {
            let pipeline = render_pipeline(device, module, entry, drawing, recipe.target, fields, options);
            (pipeline.get_bind_group_layout(0), Compiled::Render(pipeline))
        } else {
            let [compilation_options, _] = options;
            let (label, layout, entry_point, cache) = (Some(entry), None, Some(entry), None);
            let descriptor =
                wgpu::ComputePipelineDescriptor { label, layout, module, entry_point, compilation_options, cache };
            let pipeline = device.create_compute_pipeline(&descriptor);
            (pipeline.get_bind_group_layout(0), Compiled::Compute(pipeline, main.entry_points[0].workgroup_size))
        };
        let is_bound =
            |name: &&'static str| bindings.iter().any(|(_, b)| [Binding::Read(name), Binding::Write(name)].contains(b));
        let pairs = fields.iter().filter(|field| field.is_pair).map(|field| field.name).filter(is_bound).collect();
        Ok(Self { recipe, shader, compiled, layout, bindings, pairs })
    }

    pub fn writes(&self, field: &'static str) -> bool {
        self.bindings.iter().any(|&(_, binding)| binding == Binding::Write(field))
    }
}

fn render_pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    entry: &str,
    Drawing { vertex, ink, into }: Drawing,
    target: Target,
    fields: &[Field],
    [options, vertex_options]: [wgpu::PipelineCompilationOptions; 2],
) -> wgpu::RenderPipeline {
    let own =
        into.iter().flat_map(|&name| fields.iter().find(|field| field.name == name)).map(|field| field.format.into());
    let hosts = wgpu::ColorTargetState { blend: ink.blend(target.transparent), ..target.format.into() };
    let targets: Vec<_> = own.chain(into.is_empty().then_some(hosts)).map(Some).collect();
    let sparks = [Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Spark>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32, 3 => Float32],
    })];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(entry),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: vertex_options,
            buffers: if ink == Ink::Sparks { &sparks } else { &[] },
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(entry),
            compilation_options: options,
            targets: &targets,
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
