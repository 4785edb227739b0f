//! Turns each `override` into a variable, so that a new value needs no new pipeline.

use naga::common::wgsl::TypeContext;
use naga::{Expression, Handle, Module, Span, Type};

use crate::scene::wgsl::{Source, Token, extent, tokens};

/// The last file of `source` with no `override` in it, and the assignments that give their first
/// values to whatever was worked out from one. They belong after those of the parameters.
pub fn as_variables(module: &Module, source: &Source) -> (String, String) {
    let (start, context) = (source.last_file_start(), module.to_ctx());
    let text = &source.text[start..];
    let words = tokens(text);
    let is_override = |word: &str| module.overrides.iter().any(|(_, one)| one.name.as_deref() == Some(word));
    let (mut edits, mut assignments) = (Vec::new(), String::new());

    // naga lists each after those that it uses.
    let overrides =
        module.overrides.iter().map(|(handle, one)| (module.overrides.get_span(handle), &one.name, one.ty, one.init));
    let variables = module
        .global_variables
        .iter()
        .map(|(handle, one)| (module.global_variables.get_span(handle), &one.name, one.ty, one.init));
    let mut defer = |(span, name, ty, init): (Span, &Option<String>, Handle<Type>, Option<Handle<Expression>>)| {
        let (name, from) = (name.as_deref()?, span.to_range()?.start.checked_sub(start)?);
        let declaration =
            words[words.partition_point(|&(at, _)| at < from)..].split(|&(_, word)| word == ";").next()?;
        let named = declaration.iter().position(|&(_, word)| word == name)?;
        let value: &[Token] = &declaration[declaration.iter().position(|&(_, word)| word == "=")? + 1..];
        init.filter(|_| value.iter().any(|&(_, word)| is_override(word)))?;
        assignments += &format!("{name} = {};", &text[extent(value)]);
        // The author's own lines keep their numbers.
        let replaced = extent(&declaration[named..]);
        let lines = "\n".repeat(text[replaced.clone()].matches('\n').count());
        edits.push((replaced, format!("{name}: {}{lines}", context.type_to_string(ty))));
        Some(())
    };
    overrides.chain(variables).for_each(|one| _ = defer(one));

    for index in 0..words.len() {
        match words[index..] {
            [(_, "override"), ..] => edits.push((extent(&words[index..=index]), "var<private>".into())),
            [(_, "@"), (_, "id"), (_, "("), _, (_, ")"), ..] => {
                edits.push((extent(&words[index..index + 5]), String::new()))
            }
            _ => {}
        }
    }
    edits.sort_by_key(|(range, _)| range.start);
    let mut rewritten = text.to_string();
    edits.into_iter().rev().for_each(|(range, new)| rewritten.replace_range(range, &new));
    (rewritten, assignments)
}
