//! The function that a kind of user's shader must have, and the engine's way in to it.

use naga::{Function, Module, TypeInner};

use super::budget::Budget;
use crate::Result;
use crate::scene::role::Role;
use crate::scene::wgsl::Source;

pub(super) struct Contract {
    name: &'static str,
    /// Each argument's name and WGSL type.
    arguments: &'static [(&'static str, &'static str)],
    result: &'static str,
    pub budget: Budget,
}

/// What the engine calls for a role that has no shader.
pub fn understudy(role: Role) -> String {
    let contract = Contract::of(role);
    format!("{} {{ return {}(); }}", contract.head(&format!("user_{}", role.key())), contract.result)
}

impl Contract {
    /// The more often a shader is called, the less it may do in a call.
    pub fn of(role: Role) -> Self {
        let at: &[_] = &[("colour", "vec3f"), ("heat", "f32"), ("p", "vec2f"), ("t", "f32")];
        let (arguments, result, operations, rounds) = match role {
            Role::Flow => (&at[2..], "vec2f", 1 << 20, 1024),
            Role::Fuel => (&at[2..], "f32", 1 << 16, 256),
            Role::Tint => (at, "vec3f", 1 << 13, 64),
        };
        Self { name: role.key(), arguments, result, budget: Budget { operations, rounds } }
    }

    pub fn check(&self, module: &Module, source: &Source) -> Result<()> {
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
    pub fn entry(&self, assignments: &str) -> String {
        include_str!("../../../shaders/user_entry.wgsl")
            .replace("HEAD", &self.head("lieska_entry"))
            .replace("BUDGET", &self.budget.operations.to_string())
            .replace("CALL", &format!("{}({})", self.name, self.listed(|name, _| format!("lieska_{name}"))))
            .replace("ASSIGNMENTS;", assignments)
    }

    fn head(&self, name: &str) -> String {
        let arguments = self.listed(|name, ty| format!("lieska_{name}: {ty}"));
        let sound = "lieska_given_bands: vec2u, lieska_given_spectrum: array<vec4u, 2>";
        format!(
            "fn {name}({arguments}, lieska_given: vec4f, lieska_values: array<vec4f, 8>, {sound}) -> {}",
            self.result
        )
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
