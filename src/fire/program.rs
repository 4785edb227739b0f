//! A scene's compiled pipelines.

use std::sync::Arc;

use super::field::{COMMON, Field};
use super::pass::Pass;
use super::pipeline::{Pipeline, Recipe};
use super::refusal::checked;
use super::target::Target;
use super::{classic, smooth};
use crate::{Result, Rule, Scene};

/// A scene, compiled for one device and target. Cheap to clone.
///
/// [`Fire::set_scene`](crate::Fire::set_scene) compiles by itself. To keep that off your render
/// thread, compile a `Program` on another, from a scene that is [`fitted_to`](Scene::fitted_to) the
/// fire's size, and pass it to [`Fire::set_program`](crate::Fire::set_program).
#[derive(Clone)]
pub struct Program {
    pub(super) device: wgpu::Device,
    pub(super) scene: Scene,
    pub(super) target: Target,
    pub(super) fields: Arc<[Field]>,
    pub(super) passes: Arc<[(Pass, Arc<Pipeline>)]>,
}

impl Program {
    /// Compiles the passes that `scene` needs. Fails if the driver refuses one, or the target.
    pub fn new(device: &wgpu::Device, scene: Scene, target: Target) -> Result<Self> {
        Self::compile(device, scene, target, &[])
    }

    /// A program for another scene. It compiles only the passes whose source differs.
    pub fn with_scene(&self, scene: Scene) -> Result<Self> {
        Self::compile(&self.device, scene, self.target, &self.passes)
    }

    /// The same for another target.
    pub fn with_scene_and_target(&self, scene: Scene, target: Target) -> Result<Self> {
        Self::compile(&self.device, scene, target, &self.passes)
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

    fn compile(device: &wgpu::Device, scene: Scene, target: Target, known: &[(Pass, Arc<Pipeline>)]) -> Result<Self> {
        let (fields, listed) = match scene.settings.rule {
            Rule::Smooth => (smooth::FIELDS, smooth::passes(&scene)),
            Rule::Classic => (classic::FIELDS, classic::passes(&scene)),
        };
        let (fields, mut passes) = ([fields, COMMON].concat(), Vec::<(Pass, Arc<Pipeline>)>::new());
        for pass in listed {
            let recipe = Recipe::new(&pass.code, &scene, target);
            let made = || known.iter().chain(&passes).map(|(_, pipeline)| pipeline);
            let kin = made().find(|pipeline| pipeline.recipe.source == recipe.source).map(Arc::as_ref);
            let pipeline = match made().find(|pipeline| pipeline.recipe == recipe) {
                Some(pipeline) => pipeline.clone(),
                None => Arc::new(checked(device, || Pipeline::new(device, recipe, &fields, kin))?),
            };
            passes.push((pass, pipeline));
        }
        Ok(Self { device: device.clone(), scene, target, fields: fields.into(), passes: passes.into() })
    }
}

#[cfg(test)]
mod tests {
    use naga::back::{glsl, hlsl, msl, pipeline_constants, spv};

    use super::*;
    use crate::{Catalogue, Gpu, Preset};

    fn scene(toml: &str) -> Scene {
        Scene::load(&Preset::parse(toml).unwrap()).unwrap()
    }

    fn recipes(toml: &str) -> Vec<Recipe> {
        let scene = scene(toml);
        let passes = if scene.settings.rule == Rule::Smooth { smooth::passes(&scene) } else { classic::passes(&scene) };
        passes.iter().map(|pass| Recipe::new(&pass.code, &scene, wgpu::TextureFormat::Rgba16Float.into())).collect()
    }

    fn translate(recipe: &Recipe) {
        let (module, info) = recipe.source.compile().unwrap();
        for (_, ty) in module.types.iter() {
            if let naga::TypeInner::Image { class: naga::ImageClass::Storage { access, .. }, .. } = ty.inner {
                assert_eq!(access, naga::StorageAccess::STORE, "Direct3D 12 would get no barrier before a read");
            }
        }
        let names = [Some(recipe.code.entry), recipe.code.drawing.map(|drawing| drawing.vertex)];
        for entry in module.entry_points.iter().filter(|entry| names.contains(&Some(&entry.name))) {
            let constants = recipe.constants(&recipe.stage(&module, &entry.name).unwrap());
            let constants = constants.iter().map(|&(name, value)| (name.to_string(), value)).collect();
            let (shader_stage, entry_point) = (entry.stage, entry.name.clone());
            let (module, info) =
                pipeline_constants::process_overrides(&module, &info, Some((shader_stage, &entry_point)), &constants)
                    .unwrap();
            assert!(!spv::write_vec(&module, &info, &Default::default(), None).unwrap().is_empty());

            let options = msl::Options { lang_version: (2, 0), ..Default::default() };
            let (_, metal) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
            assert!(metal.entry_point_names.iter().all(Result::is_ok));

            let mut text = String::new();
            let direct3d = hlsl::Writer::new(&mut text, &Default::default(), &Default::default())
                .write(&module, &info, None)
                .unwrap();
            assert!(direct3d.entry_point_names.iter().all(Result::is_ok));

            let options = glsl::Options { version: glsl::Version::new_gles(310), ..Default::default() };
            let pipeline = glsl::PipelineOptions { shader_stage, entry_point, multiview: None };
            glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, Default::default())
                .and_then(|mut writer| writer.write())
                .unwrap();
        }
    }

    #[test]
    fn every_shader_and_flow_translates_to_spirv_hlsl_msl_and_glsl() {
        let busy = "version = 2\nfuel = 'sparklers'\ntint = 'salts'\nface = 'paper'\nwrap = true\nobstacle = '9,9,9,9'";
        for rule in ["smooth", "classic"] {
            for fuel in ["text = 'a'", "text = 'a'\nlayers = 8", "fuel = 'hotspots'", busy] {
                recipes(&format!("rule = '{rule}'\n{fuel}")).iter().for_each(translate);
            }
            for flow in Catalogue::Flows.names() {
                let recipes = recipes(&format!("rule = '{rule}'\nflow = '{flow}'"));
                translate(recipes.iter().find(|recipe| recipe.code.calls == Some(crate::Role::Flow)).unwrap());
            }
        }
    }

    #[test]
    fn a_stage_gets_only_the_constants_that_it_uses() {
        let recipes = recipes("text = 'a'");
        let names = |fragment: &str| {
            let recipe = recipes.iter().rfind(|recipe| recipe.code.entry == fragment).unwrap();
            let (module, _) = recipe.source.compile().unwrap();
            let constants = |entry: &str| recipe.constants(&recipe.stage(&module, entry).unwrap());
            [fragment, recipe.code.drawing.unwrap().vertex]
                .map(|entry| constants(entry).iter().map(|&(name, _)| name).collect::<Vec<_>>().join(" "))
        };
        assert_eq!(names("flames"), ["HAS_SHADER WRAP OBSTACLE PLAIN LAYERED DEEP LINEAR", "SKIPS_COLD"]);
        assert_eq!(
            names("show_face"),
            ["DARK_FACE GLOWING_FACE FRONTS HAS_SHADER WRAP OBSTACLE PLAIN LAYERED LINEAR", "FRONTS PLAIN"]
        );
        assert_eq!(names("show_spark"), ["WRAP OBSTACLE LINEAR", "HAS_SHADER"]);
    }

    #[test]
    fn no_number_compiles_anything_and_a_new_flow_only_the_air() {
        let device = Gpu::headless(None).unwrap().device;
        let first =
            Program::new(&device, scene("flow = 'wave'\nglow = 0\nsparks = 0"), wgpu::TextureFormat::Rgba8Unorm.into())
                .unwrap();
        let compiled = |toml: &str| -> Vec<&str> {
            let is_new = |pipeline: &Arc<Pipeline>| !first.passes.iter().any(|(_, old)| Arc::ptr_eq(old, pipeline));
            let passes = first.with_scene(scene(toml)).unwrap().passes;
            passes.iter().filter(|(_, pipeline)| is_new(pipeline)).map(|(pass, _)| pass.code.entry).collect()
        };
        assert_eq!(compiled("flow = 'wave'\nsway = 2\nglow = 2\nsparks = 9\nradius = 0.004\ncell = 2"), [""; 0]);
        assert_eq!(compiled("flow = 'wind'"), ["stir"]);
    }
}
