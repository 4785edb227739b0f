//! Turns the text of a user's shader into WGSL for the engine, its parameters and its suggestions.

use std::path::Path;

use super::contract::Contract;
use super::guard;
use crate::scene::files::Files;
use crate::scene::parameter::{self, Parameter};
use crate::scene::preset::Preset;
use crate::scene::role::Role;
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
    pub(in crate::scene) fn compile(role: Role, files: &Files, path: &Path, text: &str) -> Result<Self> {
        let (name, contract) = (path.display().to_string(), Contract::of(role));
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
        guard::check_module(&module, &source, role.key())?;
        let parameters = parameter::declared(&module, &source, role)?;

        let mut source = after_helpers(&parameter::as_variables(&text));
        source.push(&name, &contract.entry(&parameters));
        let wgsl = guard::isolate(source.compile()?.0, &source, role.key(), contract.budget)?;
        // Written out again, chains of `else if` and of operators are nested one inside another.
        if naga::front::wgsl::parse_str(&wgsl).is_err() {
            return Err(source.error(naga::Span::UNDEFINED, "its `else if` or operator chains are too long to compile"));
        }
        let suggestions = suggestions(&Source::of(&name, &text), &parameters, role)?.read_from(files, path);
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
pub fn declared_names(text: &str) -> Vec<&str> {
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
fn suggestions(source: &Source, parameters: &[Parameter], role: Role) -> Result<Preset> {
    let (mut suggested, mut end) = (Preset::default(), 0);
    for whole_line in source.text.split_inclusive('\n') {
        end += whole_line.len();
        let Some(line) = whole_line.trim().strip_prefix("//!") else { continue };
        if line.split_once('=').is_some_and(|(key, _)| !key.trim().contains(' ')) {
            let checked = Preset::parse(line).and_then(|preset| {
                if preset.states("flow") || preset.states("rule") {
                    return Err(Error::value("a suggestion", line.trim(), "a shader cannot pick the flow or the rule"));
                }
                if role != Role::Flow && (preset.states("fuel") || preset.mentions("tint")) {
                    return Err(Error::value("a suggestion", line.trim(), "only a flow can pick the fuel or the tint"));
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
