//! Rewrites the assignments that Microsoft's FXC compiler refuses: those through a run-time index
//! into a vector, a matrix, or an array within a struct.

use naga::valid::FunctionInfo;
use naga::{
    Arena, Expression, Handle, LocalVariable, Module, ScalarKind, Span, Statement, SwitchCase, SwitchValue, Type,
    TypeInner, UniqueArena,
};

use crate::Result;
use crate::scene::wgsl::Source;
use crate::scene::wgsl::ir::{self, Builder};

type Value = Handle<Expression>;

/// One step from a variable to the part of it that is assigned.
#[derive(Clone, Copy)]
enum Step {
    Fixed(u32),
    /// Into an array that FXC can index.
    Indexed(Value),
    /// Into a vector or a matrix of this length. It becomes a `switch`.
    Chosen(Value, u32),
    /// Into an array of this type within a struct. It is changed in a copy.
    Copied(Value, Handle<Type>),
}

pub fn make_portable(module: &mut Module, source: &Source) -> Result<()> {
    let info = source.validate(module)?;
    for (handle, function) in module.functions.iter_mut() {
        ir::change_each(&mut function.body, &mut |statement| {
            let &mut Statement::Store { pointer, value } = statement else { return };
            let (variable, steps, _) = path(pointer, &function.expressions, &info[handle], &module.types);
            if steps.iter().any(|step| matches!(step, Step::Chosen(..) | Step::Copied(..))) {
                let mut code = Builder::new(&mut function.expressions);
                store(&mut code, &mut function.local_variables, variable, &steps, value);
                *statement = Statement::Block(code.block);
            }
        });
    }
    Ok(())
}

/// The variable that `pointer` starts from, the steps, and whether the next array is in a struct.
fn path(
    pointer: Value,
    expressions: &Arena<Expression>,
    info: &FunctionInfo,
    types: &UniqueArena<Type>,
) -> (Value, Vec<Step>, bool) {
    let (Expression::Access { base, .. } | Expression::AccessIndex { base, .. }) = expressions[pointer] else {
        return (pointer, Vec::new(), false);
    };
    let (variable, mut steps, is_in_struct) = path(base, expressions, info, types);
    let container = info[base].ty.inner_with(types).pointer_base_type().expect("a store goes through pointers");
    let inner = container.inner_with(types);
    let step = match (&expressions[pointer], inner, container.handle()) {
        (&Expression::AccessIndex { index, .. }, ..) => Step::Fixed(index),
        (&Expression::Access { index, .. }, &TypeInner::Vector { size, .. }, _)
        | (&Expression::Access { index, .. }, &TypeInner::Matrix { columns: size, .. }, _) => {
            Step::Chosen(index, size as u32)
        }
        (&Expression::Access { index, .. }, _, Some(array)) if is_in_struct => Step::Copied(index, array),
        (&Expression::Access { index, .. }, ..) => Step::Indexed(index),
        _ => unreachable!("it is one of the two accesses"),
    };
    steps.push(step);
    let stays_in_struct = is_in_struct && !matches!(step, Step::Copied(..));
    (variable, steps, stays_in_struct || matches!(inner, TypeInner::Struct { .. }))
}

fn store(code: &mut Builder, locals: &mut Arena<LocalVariable>, base: Value, steps: &[Step], value: Value) {
    let Some((&step, rest)) = steps.split_first() else { return code.run(Statement::Store { pointer: base, value }) };
    match step {
        Step::Fixed(index) => {
            let part = code.evaluate(Expression::AccessIndex { base, index });
            store(code, locals, part, rest, value);
        }
        Step::Indexed(index) => {
            let part = code.evaluate(Expression::Access { base, index });
            store(code, locals, part, rest, value);
        }
        Step::Chosen(index, length) => {
            let selector = code.evaluate(Expression::As { expr: index, kind: ScalarKind::Uint, convert: Some(4) });
            let case = |index: u32| {
                let mut case = Builder::new(code.expressions);
                store(&mut case, locals, base, &[&[Step::Fixed(index)], rest].concat(), value);
                let value = if index + 1 < length { SwitchValue::U32(index) } else { SwitchValue::Default };
                SwitchCase { value, body: case.block, fall_through: false }
            };
            let cases = (0..length).map(case).collect();
            code.run(Statement::Switch { selector, cases });
        }
        Step::Copied(index, ty) => {
            let local = locals.append(LocalVariable { name: None, ty, init: None }, Span::UNDEFINED);
            let copy = code.evaluate(Expression::LocalVariable(local));
            let before = code.evaluate(Expression::Load { pointer: base });
            code.run(Statement::Store { pointer: copy, value: before });
            store(code, locals, copy, &[&[Step::Indexed(index)], rest].concat(), value);
            let after = code.evaluate(Expression::Load { pointer: copy });
            code.run(Statement::Store { pointer: base, value: after });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_assignment_that_fxc_refuses_is_left() {
        let source = Source::of("stores", include_str!("../../../tests/data/flows/run-time-indices.wgsl"));
        let mut module = source.compile().unwrap().0;
        let refused = |module: &mut Module| {
            let (info, mut count) = (source.validate(module).unwrap(), 0);
            for (handle, function) in module.functions.iter_mut() {
                ir::change_each(&mut function.body, &mut |statement| {
                    if let &mut Statement::Store { pointer, .. } = statement {
                        let (_, steps, _) = path(pointer, &function.expressions, &info[handle], &module.types);
                        count +=
                            usize::from(steps.iter().any(|step| !matches!(step, Step::Fixed(_) | Step::Indexed(_))));
                    }
                });
            }
            count
        };
        assert_eq!(refused(&mut module), 6);
        make_portable(&mut module, &source).unwrap();
        assert_eq!(refused(&mut module), 0);
    }
}
