//! Flows: the users' shaders that say where the heat goes.

use std::path::Path;

use super::catalogue::Catalogue;
use super::files::Files;
use super::parameter::Parameter;
use super::user_shader::{Contract, UserShader};
use crate::Result;

const FLOW: Contract = Contract { name: "flow", arguments: &[("p", "vec2f"), ("t", "f32")], result: "vec2f" };

/// A compiled flow file.
#[derive(Debug)]
pub struct Flow(pub(crate) UserShader);

impl Flow {
    /// Opens a built-in by name, or a WGSL file.
    pub fn open(name_or_file: &str) -> Result<Self> {
        Self::read(&Files::default(), name_or_file)
    }

    /// The parameters that the file declares, in its order.
    pub fn parameters(&self) -> &[Parameter] {
        &self.0.parameters
    }

    pub(super) fn read(files: &Files, name_or_file: &str) -> Result<Self> {
        let text = match files.named(name_or_file, Some(Catalogue::Flows), Path::new("")) {
            Some(path) => files.read_source(path)?,
            None => Catalogue::Flows.text(name_or_file)?.into(),
        };
        UserShader::compile(&FLOW, files, Path::new(name_or_file), &text).map(Self)
    }
}
