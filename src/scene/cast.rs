//! The users' shaders of a scene, each in its role.

use std::path::Path;
use std::sync::Arc;

use super::catalogue::Catalogue;
use super::files::{Files, extension};
use super::parameter::{Parameter, free_key};
use super::role::Role;
use super::settings::Settings;
use super::user_shader::{UserShader, declared_names, understudy};
use crate::Result;

/// A compiled flow file.
#[derive(Debug)]
pub struct Flow(pub(super) Arc<UserShader>);

impl Flow {
    /// Opens a built-in by name, or a WGSL file.
    pub fn open(name_or_file: &str) -> Result<Self> {
        Role::Flow.read(&Files::default(), name_or_file).map(Self)
    }

    /// The parameters that the file declares, in its order.
    pub fn parameters(&self) -> &[Parameter] {
        &self.0.parameters
    }
}

pub(crate) struct Cast {
    /// In the order of [`Role::ALL`].
    shaders: [Option<Arc<UserShader>>; 3],
    /// Those of all the shaders, with no key twice.
    pub parameters: Vec<Parameter>,
}

impl Cast {
    pub(super) fn new(shaders: [Option<Arc<UserShader>>; 3]) -> Self {
        let mut parameters: Vec<Parameter> = Vec::new();
        for mut parameter in shaders.iter().flatten().flat_map(|shader| shader.parameters.clone()) {
            parameter.key = free_key(parameter.key, parameter.role, &parameters);
            parameters.push(parameter);
        }
        Self { shaders, parameters }
    }

    pub(super) fn shaders(&self) -> impl Iterator<Item = &UserShader> {
        self.shaders.iter().flatten().map(|shader| &**shader)
    }

    pub fn has(&self, role: Role) -> bool {
        self.shaders[role as usize].is_some()
    }

    /// WGSL that defines `user_flow`, `user_fuel` or `user_tint`.
    pub fn wgsl(&self, role: Role) -> String {
        self.shaders[role as usize].as_ref().map_or_else(|| understudy(role), |shader| shader.wgsl.clone())
    }
}

impl Role {
    /// The role whose function this WGSL file defines. A file with none is a flow that lacks it.
    pub fn of_file(path: &Path) -> Result<Self> {
        Files::default().read_source(path).map(|text| Self::of_text(&text))
    }

    /// The same for its text.
    pub fn of_text(wgsl: &str) -> Self {
        Self::ALL.into_iter().find(|role| declared_names(wgsl).contains(&role.key())).unwrap_or(Self::Flow)
    }

    /// The name or file of the shader that the settings give this role.
    pub(super) fn chosen(self, settings: &Settings) -> Option<&str> {
        let is_shader = |fuel: &str| extension(Path::new(fuel)) == "wgsl" || Catalogue::Fuels.text(fuel).is_ok();
        match self {
            Self::Flow => Some(&settings.flow),
            Self::Fuel => (is_shader(&settings.fuel) && settings.text.is_empty()).then_some(&settings.fuel),
            Self::Tint => Some(&*settings.tint).filter(|tint| !["", "none"].contains(&&*tint.to_lowercase())),
        }
    }

    pub(super) fn read(self, files: &Files, name_or_file: &str) -> Result<Arc<UserShader>> {
        let built_ins = [Catalogue::Flows, Catalogue::Fuels, Catalogue::Tints][self as usize];
        let text = match files.named(name_or_file, Some(built_ins), Path::new("")) {
            Some(path) => files.read_source(path)?,
            None => built_ins.text(name_or_file)?.into(),
        };
        UserShader::compile(self, files, Path::new(name_or_file), &text).map(Arc::new)
    }
}
