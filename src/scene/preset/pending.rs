//! A value whose key only the users' shaders can explain.

use std::path::PathBuf;

use crate::Error;
use crate::scene::parameter::Parameter;
use crate::scene::role::Role;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Pending {
    pub text: String,
    /// The preset file that gave the value, for errors.
    pub file: Option<PathBuf>,
    /// Whether a later layer has given the setting of this name a value.
    pub is_overruled: bool,
    /// The shaders that a later layer has replaced. If the value was for one of them, it goes too.
    pub replaced: Vec<Role>,
}

impl Pending {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn locate(&self, cause: Error) -> Error {
        self.file.as_ref().map_or(cause.clone(), |path| Error::file(path, cause))
    }

    /// Whether it was for a shader that is gone, given the parameter that has its key now.
    pub fn is_orphan(&self, parameter: Option<&Parameter>) -> bool {
        parameter.map_or(!self.replaced.is_empty(), |parameter| self.replaced.contains(&parameter.role))
    }
}
