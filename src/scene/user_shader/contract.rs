//! The function that a kind of user's shader must have, and the engine's way in to it.

use naga::{Function, Module, TypeInner};

use super::budget::BUDGET;
use crate::Result;
use crate::scene::parameter::Parameter;
use crate::scene::wgsl::Source;

pub struct Contract {
    /// The function's name, which is also what such a shader is called.
    pub name: &'static str,
    /// Each argument's name and WGSL type.
    pub arguments: &'static [(&'static str, &'static str)],
    pub result: &'static str,
}

impl Contract {
    pub(super) fn check(&self, module: &Module, source: &Source) -> Result<()> {
        let Self { name, result, .. } = self;
        let signature = format!("fn {name}({}) -> {result}", self.listed(|name, ty| format!("{name}: {ty}")));
        let Some((handle, found)) = module.functions.iter().find(|(_, f)| f.name.as_deref() == Some(name)) else {
            return Err(source.error(naga::Span::UNDEFINED, format!("a {name} file needs `{signature}`")));
        };
        let (model, _) = Source::of(name, &format!("{signature} {{ return {result}(); }}")).compile()?;
        if model.functions.iter().all(|(_, expected)| types(expected, &model) == types(found, module)) {
            return Ok(());
        }
        Err(source.error(module.functions.get_span(handle), format!("this must be `{signature}`")))
    }

    /// The function that the engine calls: it fills the helpers' and the author's variables.
    pub(super) fn entry(&self, parameters: &[Parameter]) -> String {
        let assignments: String = parameters.iter().enumerate().map(|(slot, p)| p.assignment(slot)).collect();
        include_str!("../../../shaders/user_entry.wgsl")
            .replace("ARGUMENTS", &self.listed(|name, ty| format!("lieska_{name}: {ty}")))
            .replace("RESULT", self.result)
            .replace("BUDGET", &BUDGET.to_string())
            .replace("CALL", &format!("{}({})", self.name, self.listed(|name, _| format!("lieska_{name}"))))
            .replace("ASSIGNMENTS;", &assignments)
    }

    fn listed(&self, argument: impl Fn(&str, &str) -> String) -> String {
        self.arguments.iter().map(|(name, ty)| argument(name, ty)).collect::<Vec<_>>().join(", ")
    }
}

/// Of the arguments, and of the result.
fn types<'a>(function: &Function, module: &'a Module) -> (Vec<&'a TypeInner>, Option<&'a TypeInner>) {
    let arguments = function.arguments.iter().map(|argument| &module.types[argument.ty].inner);
    (arguments.collect(), function.result.as_ref().map(|result| &module.types[result.ty].inner))
}
