//! Flow files: a user's WGSL, checked and rewritten so that the engine can call it safely.
//!
//! The file is compiled on its own, after the helpers. naga then writes it out again with every
//! name prefixed and every loop bounded, behind one function, `user_flow`.

mod budget;
pub(super) mod guard;
mod ir;
mod parameter;
mod stores;

use std::path::Path;

pub(crate) use parameter::MAX_PARAMETERS;
pub use parameter::Parameter;

use super::catalogue::file_named;
use super::wgsl::{Source, tokens};
use super::{Catalogue, Preset, file};
use crate::Result;

const HELPERS: &str = include_str!("../../../shaders/flow_helpers.wgsl");
const SIGNATURE: &str = "fn flow(p: vec2f, t: f32) -> vec2f";

/// A compiled flow file.
#[derive(Debug)]
pub struct Flow {
    parameters: Vec<Parameter>,
    suggestions: Preset,
    wgsl: String,
}

impl Flow {
    /// Opens a built-in by name, or a WGSL file.
    pub fn open(name_or_file: &str) -> Result<Self> {
        match file_named(name_or_file, Some(Catalogue::Flows), Path::new("")) {
            Some(path) => Self::compile(path, &file::read_source(path)?),
            None => Self::compile(Path::new(name_or_file), Catalogue::Flows.text(name_or_file)?),
        }
    }

    /// The parameters that the file declares, in its order.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// The defaults that the file's `//! key = value` lines suggest.
    pub(super) fn suggestions(&self) -> &Preset {
        &self.suggestions
    }

    /// The rewritten flow, to join with the engine's shaders.
    pub(crate) fn wgsl(&self) -> &str {
        &self.wgsl
    }

    fn compile(path: &Path, text: &str) -> Result<Self> {
        let name = path.display().to_string();
        guard::check_nesting(&name, text)?;
        let (helpers, text) = (helpers_beside(text), without_directives(text));
        let after_helpers = |text: &str| {
            let mut source = Source::default();
            source.push("flow helpers", &helpers);
            source.push(&name, text);
            source
        };

        let source = after_helpers(&text);
        let (module, _) = source.compile()?;
        check_signature(&module, &source)?;
        guard::check_module(&module, &source)?;
        let parameters = parameter::declared(&module, &source)?;

        let mut source = after_helpers(&parameter::as_variables(&text));
        source.push(&name, &entry(&parameters));
        let wgsl = guard::isolate(source.compile()?.0, &source)?;
        // Written out again, chains of `else if` and of operators are nested one inside another.
        if naga::front::wgsl::parse_str(&wgsl).is_err() {
            return Err(source.error(naga::Span::UNDEFINED, "its `else if` or operator chains are too long to compile"));
        }
        Ok(Self { suggestions: suggestions(path, &text, &parameters)?, parameters, wgsl })
    }
}

/// The helpers, with those renamed whose names the author uses for something else.
fn helpers_beside(text: &str) -> String {
    let taken = declared_names(text);
    let ours = declared_names(HELPERS);
    let mut helpers = HELPERS.to_string();
    for (at, word) in tokens(HELPERS).into_iter().rev() {
        if taken.contains(&word) && ours.contains(&word) {
            helpers.insert_str(at, "built_in_");
        }
    }
    helpers
}

/// The names declared outside any function.
fn declared_names(text: &str) -> Vec<&str> {
    let words: Vec<&str> = tokens(text).into_iter().map(|(_, word)| word).collect();
    let mut depth = 0;
    let mut names = Vec::new();
    for start in 0..words.len() {
        match words[start..] {
            ["{", ..] => depth += 1,
            ["}", ..] => depth -= 1,
            ["var", "<", _, ">", name, ..] | ["fn" | "const" | "override" | "struct" | "alias", name, ..]
                if depth == 0 =>
            {
                names.push(name)
            }
            _ => {}
        }
    }
    names
}

/// Blanks leading `diagnostic` and `requires` directives, which may not follow the helpers.
fn without_directives(text: &str) -> String {
    let mut kept = text.to_string();
    for statement in tokens(text).split_inclusive(|&(_, word)| word == ";") {
        let [(_, "diagnostic" | "requires"), .., (_, ";")] = statement else { break };
        for &(at, word) in statement {
            kept.replace_range(at..at + word.len(), &" ".repeat(word.len()));
        }
    }
    kept
}

fn check_signature(module: &naga::Module, source: &Source) -> Result<()> {
    let Some((handle, flow)) = module.functions.iter().find(|(_, f)| f.name.as_deref() == Some("flow")) else {
        return Err(source.error(naga::Span::UNDEFINED, format!("a flow file needs `{SIGNATURE}`")));
    };
    let scalar = naga::Scalar::F32;
    let vector = naga::TypeInner::Vector { size: naga::VectorSize::Bi, scalar };
    let types = flow.arguments.iter().map(|argument| argument.ty).chain(flow.result.as_ref().map(|r| r.ty));
    let expected = [&vector, &naga::TypeInner::Scalar(scalar), &vector];
    if flow.result.is_some() && types.map(|ty| &module.types[ty].inner).eq(expected) {
        return Ok(());
    }
    Err(source.error(module.functions.get_span(handle), format!("this must be `{SIGNATURE}`")))
}

/// The function that the engine calls: it fills the helpers' and the author's variables.
fn entry(parameters: &[Parameter]) -> String {
    let assignments: String = parameters.iter().enumerate().map(|(slot, p)| p.assignment(slot)).collect();
    include_str!("../../../shaders/flow_entry.wgsl")
        .replace("BUDGET", &budget::BUDGET.to_string())
        .replace("ASSIGNMENTS;", &assignments)
}

/// The settings on `//! key = value` lines. Other `//!` lines are the author's own comments.
fn suggestions(path: &Path, text: &str, parameters: &[Parameter]) -> Result<Preset> {
    let mut suggested = Preset::default();
    for (index, line) in text.lines().enumerate() {
        let Some(line) = line.trim().strip_prefix("//!") else { continue };
        if line.split_once('=').is_some_and(|(key, _)| !key.trim().contains(' ')) {
            let checked = Preset::parse(line).and_then(|preset| {
                if preset.states("flow") || preset.states("rule") {
                    return Err(crate::Error::value(
                        "a suggestion",
                        line.trim(),
                        "a flow cannot pick the flow or the rule",
                    ));
                }
                preset.parameter_values(parameters).map(|_| preset)
            });
            let file = path.display().to_string();
            let located = |cause: crate::Error| crate::Error::Shader {
                file,
                line: index + 1,
                column: 1,
                cause: cause.to_string(),
            };
            suggested.overlay(&checked.map_err(located)?);
        }
    }
    Ok(suggested.read_from(path))
}
