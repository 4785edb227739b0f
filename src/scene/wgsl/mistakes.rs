//! Puts naga's errors in WGSL's own words, and finds the text that they are about.

use std::error::Error as _;

use naga::common::wgsl::TypeContext;
use naga::front::wgsl::ParseError;
use naga::proc::{ResolveContext, TypeResolution};
use naga::valid::{CallError, ExpressionError, FunctionError, ValidationError};
use naga::{Expression, Function, Handle, Module, Span, Statement, WithSpan};

use super::ir;
use super::tokens::{arguments, extent, tokens};

/// Remarks that start so would tell an author nothing, and this is what they mean.
const JARGON: [(&str, &str); 11] = [
    ("invalid type for constructor", "this value has another type than the ones that it stands among"),
    ("Index ", "an index here is past the last element"),
    ("Invalid access into", "something is indexed here that has no elements"),
    ("Abstract types may only", "this operator does not work between a number and the value beside it"),
    ("Incompatible operands", "an operator here does not work on the types that it is given"),
    ("Cannot apply the unary op", "this operator does not work on that value"),
    ("The type is not a scalar", "a parameter is one number or a bool"),
    ("Unexpected runtime-expression", "this has to be known before the shader runs, so it can use only constants"),
    ("expected LHS expression", "expected a statement here"),
    ("expected global item", "expected `fn`, `const`, `override`, `var`, `struct` or `alias` here"),
    ("the expression couldn't be converted", ""),
];

/// Where, and what.
pub type Mistake = (Span, String);

pub fn in_parsing(error: &ParseError) -> Mistake {
    let message = error.message();
    // Of an argument and its function, the argument is the mistake.
    let labels: Vec<_> = error.labels().collect();
    let (span, label) =
        labels.iter().find(|(_, label)| label.contains("has type")).or(labels.first()).copied().unwrap_or_default();
    let repeats =
        ["expected", "unknown", "see msg", "invalid", "definition of"].iter().any(|start| label.starts_with(start))
            || message.contains(label);
    let is_listing =
        |note: &&str| note.starts_with("allowed type") || note.ends_with(':') || note.starts_with("consider declaring");
    let remarks = std::iter::once(message)
        .chain((!repeats).then_some(label))
        .chain(error.notes().filter(|note| !is_listing(note)));
    (span, plain(&remarks.collect::<Vec<_>>().join("; ")))
}

pub fn in_validation(error: &WithSpan<ValidationError>, module: &Module, text: &str) -> Mistake {
    // The innermost span and cause are the precise ones.
    let span = error.spans().last().map(|&(span, _)| span).unwrap_or_default();
    let causes = std::iter::successors(error.as_inner().source(), |&cause| cause.source());
    let explained = match error.as_inner() {
        ValidationError::Function { handle, source, .. } => {
            Within { module, function: &module.functions[*handle], span: module.functions.get_span(*handle), text }
                .explain(source)
        }
        _ => None,
    };
    let (span, cause) =
        explained.unwrap_or((span, causes.last().map_or_else(|| error.to_string(), ToString::to_string)));
    (span, plain(&cause))
}

/// With types as people write them, and no remark that shows the compiler's own data.
fn plain(cause: &str) -> String {
    let mut cause = cause.replace("{AbstractFloat}", "float").replace("{AbstractInt}", "integer");
    cause = cause.replace("Because argument", "argument").replace(", only the following types", "");
    for (long, short) in [("<f32>", "f"), ("<i32>", "i"), ("<u32>", "u")] {
        for size in ["2", "3", "4"] {
            cause = cause.replace(&format!("{size}{long}"), &format!("{size}{short}"));
        }
    }
    let has_handle =
        |remark: &str| remark.split('[').skip(1).any(|after| after.starts_with(|c: char| c.is_ascii_digit()));
    let is_inside = |remark: &&str| has_handle(remark) || remark.contains(" { ") || remark.contains("Scalar(");
    let translated = |remark| {
        JARGON.iter().find(|(start, _)| str::starts_with(remark, start)).map_or(remark, |(_, meaning)| meaning)
    };
    let remarks: Vec<&str> =
        cause.split("; ").map(translated).filter(|remark| !remark.is_empty() && !is_inside(remark)).collect();
    if remarks.is_empty() { "the types here do not go together".into() } else { remarks.join("; ") }
}

struct Within<'a> {
    module: &'a Module,
    function: &'a Function,
    span: Span,
    text: &'a str,
}

impl Within<'_> {
    fn explain(&self, error: &FunctionError) -> Option<Mistake> {
        let named = |ty| self.module.to_ctx().type_to_string(ty);
        let name = self.function.name.as_deref()?;
        Some(match *error {
            FunctionError::Expression { handle, ref source } => {
                (self.function.expressions.get_span(handle), self.operands(source)?)
            }
            FunctionError::InvalidCall { function, ref error } => self.call(function, error)?,
            FunctionError::InvalidReturnType { expression, expected_ty } => {
                let wanted = format!("`{name}` returns {}", expected_ty.map_or("nothing".into(), named));
                let span = self.statement(|one| matches!(one, &Statement::Return { value } if value == expression))?;
                match (expression, self.span.to_range()) {
                    (Some(value), _) => {
                        (self.narrowed(span, value), format!("{wanted}, and this is {}", self.type_of(value)?))
                    }
                    (None, _) if span.is_defined() => (span, format!("{wanted}, so `return` needs a value")),
                    (None, whole) => {
                        let end = whole?.end;
                        (Span::from(end - 1..end), format!("{wanted}, but can get here without a `return`"))
                    }
                }
            }
            FunctionError::InvalidIfType(value) => {
                let span =
                    self.statement(|one| matches!(one, &Statement::If { condition, .. } if condition == value))?;
                (self.narrowed(span, value), format!("a condition is a bool, and this is {}", self.type_of(value)?))
            }
            FunctionError::InvalidStoreTypes { pointer, value } => {
                let span = self.statement(
                    |one| matches!(one, &Statement::Store { pointer: p, value: v } if (p, v) == (pointer, value)),
                )?;
                let held = self.resolved(pointer)?.inner_with(&self.module.types).pointer_base_type()?;
                (span, format!("this variable holds {}, and the value is {}", self.spelt(&held), self.type_of(value)?))
            }
            _ => return None,
        })
    }

    fn operands(&self, error: &ExpressionError) -> Option<String> {
        Some(match *error {
            ExpressionError::InvalidBinaryOperandTypes { lhs_expr, rhs_expr, .. } => {
                format!(
                    "this operator does not work between {} and {}",
                    self.type_of(lhs_expr)?,
                    self.type_of(rhs_expr)?
                )
            }
            ExpressionError::InvalidUnaryOperandType(_, value) => {
                format!("this operator does not work on {}", self.type_of(value)?)
            }
            ExpressionError::InvalidIndexType(value) => {
                format!("an index is i32 or u32, and this one is {}", self.type_of(value)?)
            }
            ExpressionError::IndexOutOfBounds(base, index) => format!("{} has no element {index}", self.type_of(base)?),
            ExpressionError::InvalidBooleanVector(value) => {
                format!("this takes bools, and is given {}", self.type_of(value)?)
            }
            ExpressionError::InvalidBaseType(value) => format!("{} has no parts to pick from", self.type_of(value)?),
            ExpressionError::NegativeIndex(_) => "an index cannot be negative".into(),
            ExpressionError::InvalidSwizzleComponent(part, size) => {
                format!("a vector of {} has no `{}`", size as u8, format!("{part:?}").to_lowercase())
            }
            ExpressionError::SelectValuesTypeMismatch { ref accept, ref reject } => {
                let [first, second] = [reject, accept].map(|ty| self.spelt(&TypeResolution::Value(ty.clone())));
                format!("`select` picks between values of one type, and these are {first} and {second}")
            }
            ExpressionError::SelectConditionNotABool { ref actual } => {
                format!(
                    "the last argument of `select` is a bool, and here it is {}",
                    self.spelt(&TypeResolution::Value(actual.clone()))
                )
            }
            ExpressionError::Compose(naga::valid::ComposeError::ComponentCount { given, expected }) => {
                format!("this takes {expected} values, and has {given}")
            }
            ExpressionError::Compose(naga::valid::ComposeError::ComponentType { index }) => {
                format!("value {} has another type than this is made of; convert it, as in `f32(i)`", index + 1)
            }
            _ => return None,
        })
    }

    fn call(&self, callee: Handle<Function>, error: &CallError) -> Option<Mistake> {
        let (called, context) = (&self.module.functions[callee], self.module.to_ctx());
        let argument = |one: &naga::FunctionArgument| {
            format!("{}: {}", one.name.as_deref().unwrap_or("_"), context.type_to_string(one.ty))
        };
        let signature = format!(
            "`{}({})`",
            called.name.as_deref()?,
            called.arguments.iter().map(argument).collect::<Vec<_>>().join(", ")
        );
        let given = |test: &dyn Fn(&[Handle<Expression>]) -> bool| {
            self.statement(|one| matches!(one, Statement::Call { function, arguments, .. } if *function == callee && test(arguments)))
        };
        Some(match *error {
            CallError::ArgumentCount { required, seen } => (
                given(&|values| values.len() == seen)?,
                format!("the arguments of {signature} number {required}, and here {seen}"),
            ),
            CallError::ArgumentType { index, required, seen_expression } => {
                let call = given(&|values| values.get(index) == Some(&seen_expression))?.to_range()?;
                let words = tokens(self.text.get(call.clone())?);
                let place = arguments(words.get(1..)?).get(index).map_or(0..call.len(), |words| extent(words));
                let cause = format!(
                    "{signature} takes {} here, and this is {}",
                    context.type_to_string(required),
                    self.type_of(seen_expression)?
                );
                (Span::from(call.start + place.start..call.start + place.end), cause)
            }
            _ => return None,
        })
    }

    fn statement(&self, test: impl Fn(&Statement) -> bool) -> Option<Span> {
        ir::find(&self.function.body, &test)
    }

    /// A name's own span is where it was declared, which is not the place of the mistake.
    fn narrowed(&self, statement: Span, value: Handle<Expression>) -> Span {
        let own = self.function.expressions.get_span(value);
        let is_within =
            statement.to_range().zip(own.to_range()).is_some_and(|(whole, part)| whole.contains(&part.start));
        if is_within || !statement.is_defined() { own } else { statement }
    }

    fn resolved(&self, value: Handle<Expression>) -> Option<TypeResolution> {
        let context =
            ResolveContext::with_locals(self.module, &self.function.local_variables, &self.function.arguments);
        let mut types: Vec<TypeResolution> = Vec::new();
        for (_, expression) in self.function.expressions.iter().take(value.index() + 1) {
            types.push(context.resolve(expression, |earlier| Ok(&types[earlier.index()])).ok()?);
        }
        types.pop()
    }

    fn type_of(&self, value: Handle<Expression>) -> Option<String> {
        Some(self.spelt(&self.resolved(value)?))
    }

    fn spelt(&self, ty: &TypeResolution) -> String {
        self.module.to_ctx().type_resolution_to_string(ty)
    }
}
