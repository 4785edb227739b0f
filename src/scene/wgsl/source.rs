//! Compiles WGSL that is joined from several files, and reports errors in the author's own file.

use std::fmt::Display;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use super::excerpt::excerpt;
use super::habits::hint;
use super::{ir, mistakes, unplaced};
use crate::{Error, Result};

/// WGSL files joined end to end.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Source {
    pub text: String,
    /// Each file's name, and the offset where its text starts.
    files: Vec<(String, usize)>,
}

impl Source {
    pub fn of(name: &str, text: &str) -> Self {
        Self { text: text.into(), files: vec![(name.into(), 0)] }
    }

    pub fn push(&mut self, name: &str, text: &str) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.files.push((name.into(), self.text.len()));
        self.text.push_str(text);
    }

    pub fn compile(&self) -> Result<(naga::Module, ModuleInfo)> {
        compiled(&self.text).map_err(|(span, cause)| {
            let is_the_same = |text: &str| compiled(text).is_err_and(|(_, other)| other == cause);
            let (given, found) = (span.to_range(), unplaced::statement(&self.text, is_the_same));
            // naga places a name where it was declared, and some mistakes nowhere.
            let span = match found.filter(|found| given.as_ref().is_none_or(|given| given.end <= found.start)) {
                Some(found) => unplaced::name_within(&self.text, found, given).into(),
                None => span,
            };
            self.explained((span, cause))
        })
    }

    pub fn validate(&self, module: &naga::Module) -> Result<ModuleInfo> {
        validated(module, &self.text).map_err(|mistake| self.explained(mistake))
    }

    fn explained(&self, (span, cause): mistakes::Mistake) -> Error {
        let advice = span.to_range().filter(|range| self.text.is_char_boundary(range.start));
        self.advised(span, &cause, &advice.and_then(|range| hint(&self.text, range.start, &cause)).unwrap_or_default())
    }

    /// An error at `span`, or at the start of the last file if the span is undefined.
    pub fn error(&self, span: naga::Span, cause: impl Display) -> Error {
        self.advised(span, cause, "")
    }

    pub fn advised(&self, span: naga::Span, cause: impl Display, hint: &str) -> Error {
        let offset = span.to_range().map_or(self.last_file_start(), |range| range.start);
        let (file, start) = self.files.iter().rfind(|&&(_, start)| start <= offset).cloned().unwrap_or_default();
        let before = self.text.get(start..offset).unwrap_or_default();
        let line_start = start + before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        let length = span.to_range().map_or(0, |range| range.len());
        let number = before.matches('\n').count() + 1;
        Error::Shader {
            file,
            span: offset - start..offset - start + length,
            line: number,
            column: before[line_start - start..].chars().count() + 1,
            cause: cause.to_string(),
            excerpt: excerpt(number, line, offset - line_start..offset - line_start + length),
            hint: hint.into(),
        }
    }

    pub fn last_file_start(&self) -> usize {
        self.files.last().map_or(0, |&(_, start)| start)
    }
}

fn compiled(text: &str) -> Result<(naga::Module, ModuleInfo), mistakes::Mistake> {
    let mut module = naga::front::wgsl::parse_str(text).map_err(|error| mistakes::in_parsing(&error))?;
    ir::return_after_endless_loops(&mut module);
    validated(&module, text).map(|info| (module, info))
}

fn validated(module: &naga::Module, text: &str) -> Result<ModuleInfo, mistakes::Mistake> {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::SHADER_FLOAT16_IN_FLOAT32);
    validator.validate(module).map_err(|error| mistakes::in_validation(&error, module, text))
}
