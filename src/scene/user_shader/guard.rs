//! Keeps a user's shader from overflowing the compiler's stack or clashing with the engine. `budget.rs`
//! keeps it from hanging the GPU, and the shaders that call it deal with NaN and huge values.

use naga::back::wgsl::{WriterFlags, write_string};
use naga::{AddressSpace, Block, Module, Span, Statement};

use super::helpers::declared_names;
use super::{budget, stores};
use crate::Result;
use crate::scene::wgsl::{Source, Token, ir, tokens};

const MAX_TOKENS: usize = 20_000;
/// The compiler recurses once for each bracket, each `else` and each operator in a chain.
const MAX_DEPTH: usize = 48;
const MAX_BRANCHES: usize = 100;
const MAX_OPERATORS: usize = 200;
const MAX_FUNCTIONS: usize = 200;
/// Expressions once every call is inlined, as the driver will compile them.
const MAX_SIZE: usize = 20_000;
const MAX_VALUE_BYTES: u32 = 4096;

/// Refuses text that is too deep or too long to hand to the compiler.
pub fn check_nesting(name: &str, text: &str) -> Result<()> {
    let (mut depth, mut branches, mut operators, mut functions) = (0usize, 0, 0, 0);
    // For each open bracket: the operators before it, and the most in any item of its list so far.
    let mut lists: Vec<(usize, usize)> = Vec::new();
    for (count, (at, token)) in tokens(text).into_iter().enumerate() {
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            "else" => branches += 1,
            "fn" => functions += 1,
            _ => {}
        }
        match token {
            ";" | "{" => (operators, lists) = (0, Vec::new()),
            "(" => lists.push((operators, operators)),
            "," => lists
                .last_mut()
                .into_iter()
                .for_each(|(before, most)| *most = std::mem::replace(&mut operators, *before).max(*most)),
            ")" => operators = lists.pop().map_or(operators, |(_, most)| most.max(operators)),
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "!" | "~" | "<" | ">" | "[" => operators += 1,
            "." if text[at + 1..].trim_start().starts_with(|c: char| !c.is_ascii_digit()) => operators += 1,
            _ => {}
        }
        let limits = [
            (count, MAX_TOKENS, "words and symbols"),
            (depth, MAX_DEPTH, "nested brackets"),
            (branches, MAX_BRANCHES, "`else` branches"),
            (operators, MAX_OPERATORS, "operators in one expression"),
            (functions, MAX_FUNCTIONS, "functions"),
        ];
        if let Some((_, limit, what)) = limits.iter().find(|(found, limit, _)| found > limit) {
            return Err(
                Source::of(name, text).error(Span::from(at..at + token.len()), format!("the limit is {limit} {what}"))
            );
        }
    }
    Ok(())
}

/// Refuses an extension, and a name that would hide one of the types that the engine calls the shader with.
pub fn check_names(name: &str, text: &str) -> Result<()> {
    if let Some(&(at, word @ "enable")) = tokens(text).first() {
        return Err(Source::of(name, text).error(
            Span::from(at..at + word.len()),
            "extensions such as f16 are not on every GPU, so none can be enabled",
        ));
    }
    let hidden =
        declared_names(text).into_iter().find(|name| ["f32", "u32", "vec2f", "vec3f", "vec4f", "array"].contains(name));
    let Some(hidden) = hidden else { return Ok(()) };
    let start = hidden.as_ptr().addr() - text.as_ptr().addr();
    Err(Source::of(name, text)
        .error(Span::from(start..start + hidden.len()), format!("`{hidden}` is a type; pick another name")))
}

/// Refuses what a shader of this `kind` may not declare.
pub fn check_module(module: &Module, source: &Source, kind: &str) -> Result<()> {
    if let Some(entry) = module.entry_points.first() {
        let start = source.last_file_start();
        let words = tokens(&source.text[start..]);
        let at = words.windows(2).find(|w| w[0].1 == "fn" && w[1].1 == entry.name).map_or(start, |w| start + w[0].0);
        let cause = format!("a {kind} cannot have an entry point, and `{}` is one", entry.name);
        return Err(source.error(Span::from(at..at + 1), cause));
    }
    let start = source.last_file_start();
    let (words, own) = (tokens(&source.text[start..]), declared_names(&source.text[start..]));
    let is_staged =
        |word: &str| ["dpdx", "dpdy", "fwidth"].iter().any(|name| word.starts_with(name)) || word.ends_with("Barrier");
    let is_used = |pair: &&[Token]| {
        pair[0].1 == "discard" || (pair[1].1 == "(" && is_staged(pair[0].1) && !own.contains(&pair[0].1))
    };
    if let Some(&[(at, word), _]) = words.windows(2).find(is_used) {
        let cause = format!(
            "a {kind} is called for one place at a time, outside any pixel's shader, so it cannot use `{word}`"
        );
        let hint = if word.starts_with(['d', 'f']) && word != "discard" {
            "take the difference between two nearby places"
        } else {
            ""
        };
        return Err(source.advised(Span::from(start + at..start + at + word.len()), cause, hint));
    }
    if let Some((handle, _)) = module.global_variables.iter().find(|(_, v)| v.space != AddressSpace::Private) {
        let cause = format!(
            "a {kind} cannot have bindings or shared memory; for a value to tune, write `override name = 1.0;`"
        );
        return Err(source.error(module.global_variables.get_span(handle), cause));
    }
    if let Some((handle, _)) = module.types.iter().find(|(_, ty)| ty.inner.size(module.to_ctx()) > MAX_VALUE_BYTES) {
        let cause = format!("an array or struct in a {kind} has at most {MAX_VALUE_BYTES} bytes");
        return Err(source.error(module.types.get_span(handle), cause));
    }
    // naga lists every function after those that it calls.
    let mut sizes = Vec::new();
    for (handle, function) in module.functions.iter() {
        let size = function.expressions.len() + 1 + called_size(&function.body, &sizes);
        if size > MAX_SIZE {
            let cause = format!("with its calls this function has over {MAX_SIZE} operations, the limit");
            return Err(source.error(module.functions.get_span(handle), cause));
        }
        sizes.push(size);
    }
    Ok(())
}

fn called_size(block: &Block, sizes: &[usize]) -> usize {
    let size = |statement: &Statement| match statement {
        Statement::Call { function, .. } => sizes[function.index()],
        other => ir::blocks(other).into_iter().map(|block| called_size(block, sizes)).sum(),
    };
    block.iter().map(size).sum()
}

/// Writes the module out with its names prefixed, in a form that every driver takes, on a budget.
pub fn isolate(mut module: Module, source: &Source, kind: &str, budget: budget::Budget) -> Result<String> {
    stores::make_portable(&mut module, source)?;
    budget::enforce(&mut module, source, budget)?;
    let prefix = |name: &mut Option<String>| {
        *name = name.take().map(|name| match name.as_str() {
            "lieska_entry" => format!("user_{kind}"),
            _ => format!("{kind}_{name}"),
        });
    };
    module.functions.iter_mut().for_each(|(_, function)| prefix(&mut function.name));
    module.constants.iter_mut().for_each(|(_, constant)| prefix(&mut constant.name));
    module.global_variables.iter_mut().for_each(|(_, variable)| prefix(&mut variable.name));
    let named: Vec<_> =
        module.types.iter().filter(|(_, ty)| ty.name.is_some()).map(|(h, ty)| (h, ty.clone())).collect();
    for (handle, mut ty) in named {
        // The index keeps the new name from matching a type that has yet to be renamed.
        ty.name = Some(format!("{kind} type {}", handle.index()));
        module.types.replace(handle, ty);
    }

    let info = source.validate(&module)?;
    write_string(&module, &info, WriterFlags::empty()).map_err(|cause| source.error(Span::UNDEFINED, cause))
}
