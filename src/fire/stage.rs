//! The passes of a fire, and the WGSL that each is joined from.

use crate::scene::wgsl::Source;
use crate::{Face, Neighbours, Rule, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
pub(super) enum Stage {
    Fuel,
    Hotspots,
    Air,
    Step,
    /// The smooth step for a radius of more than about a cell.
    WideStep,
    Resize,
    Haze,
    Light,
    BlurAcross,
    BlurDown,
    Fly,
    Flames,
    /// The flames at one texel a cell, for `Enlarge` to draw.
    SmallFlames,
    Enlarge,
    Sparks,
    Face,
}

/// Everything that a pipeline is made from. While it stays equal, the pipeline is kept.
#[derive(PartialEq)]
pub(super) struct Recipe {
    pub source: Source,
    /// The compute or fragment entry point.
    pub entry: &'static str,
    pub vertex: Option<&'static str>,
    pub constants: Vec<(&'static str, f64)>,
}

impl Stage {
    pub fn is_needed(self, scene: &Scene) -> bool {
        let s = &scene.settings;
        match self {
            Self::Hotspots => s.rule == Rule::Classic && scene.fuel.is_hotspots(),
            Self::WideStep | Self::Haze => s.rule == Rule::Smooth,
            Self::Light | Self::BlurAcross | Self::BlurDown => !s.is_plain() && s.glow > 0.0,
            Self::Fly | Self::Sparks => !s.is_plain() && s.sparks > 0,
            Self::Face => scene.shows_face && scene.fuel.is_picture() && s.face != Face::None,
            _ => true,
        }
    }

    /// `linear` says whether the host's target takes linear light.
    pub fn recipe(self, scene: &Scene, linear: bool) -> Recipe {
        let (files, entry, vertex): (&[&str], _, _) = match self {
            Self::Fuel => (&["shared/fuel", "RULE/fuel"], "lay_fuel", None),
            Self::Hotspots => (&["shared/fuel", "RULE/fuel"], "move_hotspots", None),
            Self::Air => (&["shared/steer", "RULE/air"], "stir", None),
            Self::Step | Self::WideStep => (&["RULE/block", "RULE/step"], "step_heat", None),
            Self::Resize => (&["resize"], "resample", None),
            Self::Haze => (&["glow"], "gather_haze", None),
            Self::Light => (&["glow"], "light_up", None),
            Self::BlurAcross => (&["glow"], "blur_across", None),
            Self::BlurDown => (&["glow"], "blur_down", None),
            Self::Fly => (&["sparks"], "fly", None),
            Self::Flames => (&["draw"], "flames", Some("whole_picture")),
            Self::SmallFlames => (&["draw"], "flames", Some("whole_grid")),
            Self::Enlarge => (&["draw"], "enlarge", Some("whole_picture")),
            Self::Sparks => (&["draw"], "show_spark", Some("streak")),
            Self::Face => (&["draw"], "show_face", Some("face_quad")),
        };
        let s = &scene.settings;
        let mut source = Source::default();
        if self == Self::Air {
            source.push(&s.flow, scene.flow.wgsl());
        }
        for name in ["shared/frame", "shared/bindings", "shared/common", "RULE/cells"].iter().chain(files) {
            scene.shaders.append(&name.replace("RULE", &s.rule.to_string()), &mut source);
        }
        let switches = match self {
            Self::Step if s.rule == Rule::Classic => vec![
                ("DIAGONAL", s.neighbours != Neighbours::Orthogonal),
                ("ORTHOGONAL", s.neighbours != Neighbours::Diagonal),
                ("CENTRE", s.centre),
            ],
            Self::WideStep => vec![("WIDE", true)],
            _ if vertex.is_some() => vec![
                ("PLAIN", s.is_plain()),
                ("GLOW", Self::Light.is_needed(scene)),
                ("LINEAR", linear && self != Self::SmallFlames),
            ],
            _ => Vec::new(),
        };
        Recipe { source, entry, vertex, constants: switches.into_iter().map(|(name, on)| (name, on.into())).collect() }
    }
}

#[cfg(test)]
mod tests {
    use naga::back::{glsl, hlsl, msl, pipeline_constants, spv};
    use strum::VariantArray;

    use super::*;
    use crate::{Catalogue, Preset};

    fn translate(recipe: &Recipe) {
        let (module, info) = recipe.source.compile().unwrap();
        for (_, ty) in module.types.iter() {
            if let naga::TypeInner::Image { class: naga::ImageClass::Storage { access, .. }, .. } = ty.inner {
                assert_eq!(access, naga::StorageAccess::STORE, "Direct3D 12 would get no barrier before a read");
            }
        }
        let constants = recipe.constants.iter().map(|&(name, value)| (name.to_string(), value)).collect();
        for entry in module.entry_points.iter().filter(|e| e.name == recipe.entry || Some(&*e.name) == recipe.vertex) {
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
        for (rule, others) in [("smooth", Stage::Hotspots), ("classic", Stage::WideStep)] {
            let scene = |flow: &str| Scene::load(&Preset::parse(&format!("rule='{rule}'\nflow='{flow}'")).unwrap());
            let rising = scene("up").unwrap();
            for stage in Stage::VARIANTS.iter().filter(|&&stage| stage != others) {
                translate(&stage.recipe(&rising, true));
            }
            for flow in Catalogue::Flows.names() {
                translate(&Stage::Air.recipe(&scene(flow).unwrap(), false));
            }
        }
    }
}
