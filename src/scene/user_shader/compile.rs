//! Turns the text of a user's shader into WGSL for the engine, its parameters and its suggestions.

use std::path::Path;

use super::contract::Contract;
use super::guard;
use crate::scene::files::Files;
use crate::scene::parameter::{self, Parameter};
use crate::scene::preset::Preset;
use crate::scene::wgsl::{Source, tokens};
use crate::{Error, Result};

const HELPERS: &str = include_str!("../../../shaders/user_helpers.wgsl");

#[derive(Debug)]
pub(crate) struct UserShader {
    pub parameters: Vec<Parameter>,
    /// The defaults that the file's `//! key = value` lines suggest.
    pub suggestions: Preset,
    /// The rewritten shader, to join with the engine's.
    pub wgsl: String,
}

impl UserShader {
    pub(in crate::scene) fn compile(contract: &Contract, files: &Files, path: &Path, text: &str) -> Result<Self> {
        let name = path.display().to_string();
        guard::check_nesting(&name, text)?;
        let (helpers, text) = (helpers_beside(text), without_directives(text));
        let after_helpers = |text: &str| {
            let mut source = Source::of("helpers", &helpers);
            source.push(&name, text);
            source
        };

        let source = after_helpers(&text);
        let (module, _) = source.compile()?;
        contract.check(&module, &source)?;
        guard::check_module(&module, &source, contract.name)?;
        let parameters = parameter::declared(&module, &source, contract.name)?;

        let mut source = after_helpers(&parameter::as_variables(&text));
        source.push(&name, &contract.entry(&parameters));
        let wgsl = guard::isolate(source.compile()?.0, &source, contract.name)?;
        // Written out again, chains of `else if` and of operators are nested one inside another.
        if naga::front::wgsl::parse_str(&wgsl).is_err() {
            return Err(source.error(naga::Span::UNDEFINED, "its `else if` or operator chains are too long to compile"));
        }
        let suggestions = suggestions(&Source::of(&name, &text), &parameters)?.read_from(files, path);
        Ok(Self { suggestions, parameters, wgsl })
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

/// The settings on `//! key = value` lines. Other `//!` lines are the author's own comments.
fn suggestions(source: &Source, parameters: &[Parameter]) -> Result<Preset> {
    let (mut suggested, mut end) = (Preset::default(), 0);
    for whole_line in source.text.split_inclusive('\n') {
        end += whole_line.len();
        let Some(line) = whole_line.trim().strip_prefix("//!") else { continue };
        if line.split_once('=').is_some_and(|(key, _)| !key.trim().contains(' ')) {
            let checked = Preset::parse(line).and_then(|preset| {
                if preset.states("flow") || preset.states("rule") {
                    return Err(Error::value("a suggestion", line.trim(), "a shader cannot pick the flow or the rule"));
                }
                preset.parameter_values(parameters).map(|_| preset)
            });
            let start = end - whole_line.len();
            let span = naga::Span::from(start..start + whole_line.trim_end().len());
            suggested.overlay(&checked.map_err(|cause| source.error(span, cause))?);
        }
    }
    Ok(suggested)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_kind_of_shader_needs_only_a_contract() {
        let contract = Contract { name: "tint", arguments: &[("colour", "vec3f"), ("heat", "f32")], result: "vec3f" };
        let compile = |text: &str| UserShader::compile(&contract, &Files::default(), Path::new("a.wgsl"), text);
        let tint = compile("override glow = 0.5;\nfn tint(c: vec3f, h: f32) -> vec3f { return c * glow; }").unwrap();
        assert!(tint.parameters[0].key == "tint-glow" && tint.wgsl.contains("fn user_tint("));
        let error = compile("fn tint(c: vec3f) -> vec3f { return c; }").unwrap_err().to_string();
        assert!(error.contains("must be `fn tint(colour: vec3f, heat: f32) -> vec3f`"), "{error}");
    }
}
