//! Turns the text of a user's shader into WGSL for the engine, its parameters and its suggestions.

use std::path::Path;

use super::contract::Contract;
use super::{guard, helpers, overrides};
use crate::scene::files::Files;
use crate::scene::parameter::{self, Parameter};
use crate::scene::preset::Preset;
use crate::scene::role::Role;
use crate::scene::wgsl::{Source, tokens};
use crate::{Error, Result};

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
        guard::check_nesting(&name, text).and(guard::check_names(&name, text))?;
        let (helpers, text) = (helpers::beside(text), without_directives(text));
        let mut source = Source::of("helpers", &helpers::hollowed(&helpers));
        source.push(&name, &text);
        let (module, _) = source.compile()?;
        contract.check(&module, &source)?;
        guard::check_module(&module, &source, role.key())?;
        let parameters = parameter::declared(&module, &source, role)?;

        let ((code, deferred), taken) = (overrides::as_variables(&module, &source), helpers::declared_names(&text));
        let assignments: String = parameters.iter().map(Parameter::assignment).chain([deferred]).collect();
        let mut source = Source::of("helpers", &helpers);
        source.push(&name, &helpers::unshadowed(&code, &taken));
        source.push(&name, &contract.entry(&helpers::unshadowed(&assignments, &taken)));
        let wgsl = guard::isolate(source.compile()?.0, &source, role.key(), contract.budget)?;
        // Written out again, chains of `else if` and of operators are nested one inside another.
        if naga::front::wgsl::parse_str(&wgsl).is_err() {
            return Err(source.error(
                naga::Span::UNDEFINED,
                "its `else if` or operator chains are too long to compile; use a `switch`, or split them with `let`",
            ));
        }
        let suggestions = suggestions(&Source::of(&name, &text), &parameters, role)?.read_from(files, path);
        Ok(Self { suggestions, parameters, wgsl })
    }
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
    let is_key = |key: &str| {
        key.starts_with(char::is_alphabetic) && key.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
    };
    let (mut suggested, mut end) = (Preset::default(), 0);
    for whole_line in source.text.split_inclusive('\n') {
        end += whole_line.len();
        let Some(line) = whole_line.trim().strip_prefix("//!") else { continue };
        if line.split_once('=').is_some_and(|(key, _)| is_key(key.trim().trim_matches(['"', '\'']))) {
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
            suggested.overlay(&checked.map_err(|cause| source.error(span, without_excerpt(&cause.to_string())))?);
        }
    }
    Ok(suggested)
}

/// A TOML error draws an excerpt of its own.
fn without_excerpt(cause: &str) -> String {
    match cause.rsplit_once('\n') {
        Some((_, last)) => format!("a suggestion is a line of TOML, and here: {last}"),
        None => cause.into(),
    }
}
