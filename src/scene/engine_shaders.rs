//! The engine's own WGSL: the built-in files, or a user's copies of them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::catalogue::Catalogue;
use super::files::Files;
use super::user_shader::check_nesting;
use super::wgsl::Source;
use crate::{Error, Result};

/// For each engine shader, the file name to show in errors and the text.
pub(crate) struct Shaders(HashMap<&'static str, (String, String)>);

impl Shaders {
    pub(super) fn load(files: &Files, folder: Option<&Path>) -> Result<Self> {
        let mut texts = HashMap::new();
        for name in Catalogue::Shaders.names() {
            let file = match folder.map(|folder| path_in(folder, name)).filter(|path| files.exists(path)) {
                Some(path) => {
                    let (shown, text) = (path.display().to_string(), files.read_source(&path)?);
                    check_nesting(&shown, &text)?;
                    (shown, text)
                }
                None => (format!("{name}.wgsl"), Catalogue::Shaders.text(name)?.into()),
            };
            texts.insert(name, file);
        }
        match folder {
            Some(folder) if !Self::files_in(folder).any(|path| files.exists(&path)) => {
                Err(Error::file(folder, "it holds none of the engine's shaders, such as draw.wgsl or smooth/step.wgsl"))
            }
            _ => Ok(Self(texts)),
        }
    }

    pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
        Catalogue::Shaders.names().into_iter().map(move |name| path_in(folder, name))
    }

    /// Whether the user's copy differs from the built-in one.
    pub fn is_changed(&self, name: &str) -> bool {
        Catalogue::Shaders.text(name).is_ok_and(|built_in| built_in != self.0[name].1)
    }

    /// Appends the shader of this name in [`Catalogue::Shaders`].
    pub fn append(&self, name: &str, source: &mut Source) {
        let (shown, text) = &self.0[name];
        source.push(shown, text);
    }
}

fn path_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.wgsl"))
}
