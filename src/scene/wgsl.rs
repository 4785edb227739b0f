//! Compiles WGSL that is joined from several files, and reports errors in the author's own file.

use std::error::Error as _;
use std::fmt::Display;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::error::shorten;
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
        let module = naga::front::wgsl::parse_str(&self.text).map_err(|error| {
            let (span, label) = error.labels().next().unwrap_or_default();
            let label = Some(label).filter(|label| !error.message().contains(label) && !label.starts_with("expected"));
            let remarks = std::iter::once(error.message()).chain(label).chain(error.notes());
            self.error(span, remarks.collect::<Vec<_>>().join("; "))
        })?;
        let info = self.validate(&module)?;
        Ok((module, info))
    }

    pub fn validate(&self, module: &naga::Module) -> Result<ModuleInfo> {
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::SHADER_FLOAT16_IN_FLOAT32);
        validator.validate(module).map_err(|error| {
            // The innermost span and cause are the precise ones.
            let span = error.spans().last().map(|&(span, _)| span).unwrap_or_default();
            let causes = std::iter::successors(error.as_inner().source(), |&cause| cause.source());
            self.error(span, causes.last().map_or_else(|| error.to_string(), ToString::to_string))
        })
    }

    /// An error at `span`, or at the start of the last file if the span is undefined.
    pub fn error(&self, span: naga::Span, cause: impl Display) -> Error {
        let offset = span.to_range().map_or(self.last_file_start(), |range| range.start);
        let (file, start) = self.files.iter().rfind(|&&(_, start)| start <= offset).cloned().unwrap_or_default();
        let before = self.text.get(start..offset).unwrap_or_default();
        let line_start = start + before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        let length = span.to_range().map_or(0, |range| range.len());
        Error::Shader {
            file,
            span: offset - start..offset - start + length,
            line: before.matches('\n').count() + 1,
            column: before[line_start - start..].chars().count() + 1,
            cause: cause.to_string(),
            excerpt: shorten(line.trim()),
        }
    }

    pub fn last_file_start(&self) -> usize {
        self.files.last().map_or(0, |&(_, start)| start)
    }
}

/// The words and punctuation marks of WGSL text with their offsets, without comments or space.
pub(super) fn tokens(text: &str) -> Vec<(usize, &str)> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    // WGSL ends a line comment at any of these, and so must we, or code could hide behind one.
    let line_ends = ['\n', '\x0b', '\x0c', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
    let (mut found, mut at, mut comment_depth) = (Vec::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        at += if rest.starts_with("/*") {
            comment_depth += 1;
            2
        } else if comment_depth > 0 && rest.starts_with("*/") {
            comment_depth -= 1;
            2
        } else if comment_depth > 0 || first.is_whitespace() {
            first.len_utf8()
        } else if rest.starts_with("//") {
            rest.find(line_ends).unwrap_or(rest.len())
        } else {
            let length = rest.find(|c| !is_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
            found.push((at, &rest[..length]));
            length
        };
    }
    found
}
