//! Keeps a user's shader from hanging the GPU. A call has a budget of work, each round of a loop pays for
//! itself, and a loop that cannot pay ends.

use naga::valid::FunctionInfo;
use naga::{Arena, BinaryOperator, Block, Expression, GlobalVariable, Handle, Literal, Module, Statement, TypeInner};

use crate::Result;
use crate::scene::wgsl::Source;
use crate::scene::wgsl::ir::{self, Builder};

/// Values up to a 4×4 matrix stay in registers. Larger ones go through memory, which is slow.
const REGISTER_BYTES: u32 = 64;
const OPERATIONS_PER_COPIED_BYTE: u32 = 8;
/// Drivers compile a copy element by element, and can take minutes over a few large ones. This
/// leaves room for two arrays of the largest size.
const MAX_COMPILED: u32 = 90_000;
/// The variable in `user_helpers.wgsl` that holds what is left.
const PURSE: &str = "lieska_budget";

/// What one call may do. A slow GPU does that for a whole picture within a second.
#[derive(Clone, Copy)]
pub struct Budget {
    pub operations: u32,
    /// Even an empty round pays this share of them.
    pub rounds: u32,
}

pub fn enforce(module: &mut Module, source: &Source, budget: Budget) -> Result<()> {
    let (info, priced) = (source.validate(module)?, module.clone());
    let purse = module.global_variables.iter().find(|(_, variable)| variable.name.as_deref() == Some(PURSE));
    let (purse, _) = purse.expect("the helpers declare it");
    // naga lists every function after those that it calls.
    let mut calls = Vec::new();
    for (handle, function) in module.functions.iter_mut() {
        let original = &priced.functions[handle];
        let prices = Prices { module: &priced, expressions: &original.expressions, info: &info[handle], calls: &calls };
        let locals = original.local_variables.iter().map(|(_, local)| prices.copy(&priced.types[local.ty].inner));
        let cost = locals.fold(prices.block(&original.body), u32::saturating_add);
        if cost > MAX_COMPILED {
            let cause = "with its calls, this function declares and copies over 8 KiB of arrays and structs, the limit; \
                         pass a pointer, or change them in place";
            return Err(source.error(priced.functions.get_span(handle), cause));
        }
        ir::change_each(&mut function.body, &mut |statement| {
            if let Statement::Loop { body, continuing, .. } = statement {
                let fare = (prices.block(body) + prices.block(continuing)).max(budget.operations / budget.rounds);
                body.splice(0..0, toll(&mut function.expressions, purse, fare));
            }
        });
        calls.push(cost);
    }
    Ok(())
}

/// `if purse < fare { break; } purse -= fare;`
fn toll(expressions: &mut Arena<Expression>, purse: Handle<GlobalVariable>, fare: u32) -> Block {
    let mut code = Builder::new(expressions);
    let pointer = code.evaluate(Expression::GlobalVariable(purse));
    let left = code.evaluate(Expression::Load { pointer });
    let right = code.evaluate(Expression::Literal(Literal::U32(fare)));
    let condition = code.evaluate(Expression::Binary { op: BinaryOperator::Less, left, right });
    code.run(Statement::If { condition, accept: Block::from_vec(vec![Statement::Break]), reject: Block::new() });
    let value = code.evaluate(Expression::Binary { op: BinaryOperator::Subtract, left, right });
    code.run(Statement::Store { pointer, value });
    code.block
}

/// The cost of a function's code, with each loop run once.
struct Prices<'a> {
    module: &'a Module,
    expressions: &'a Arena<Expression>,
    info: &'a FunctionInfo,
    calls: &'a [u32],
}

impl Prices<'_> {
    fn block(&self, block: &Block) -> u32 {
        block.iter().map(|statement| self.statement(statement)).fold(0, u32::saturating_add)
    }

    fn statement(&self, statement: &Statement) -> u32 {
        match statement {
            Statement::Emit(range) => range.clone().map(|value| 1 + self.indexed_copy(value)).sum(),
            &Statement::Store { value, .. } | &Statement::Return { value: Some(value) } => self.copy_of(value),
            Statement::Call { function, arguments, .. } => {
                arguments.iter().map(|&value| self.copy_of(value)).sum::<u32>() + self.calls[function.index()]
            }
            other => ir::blocks(other).into_iter().map(|block| self.block(block)).fold(0, u32::saturating_add),
        }
    }

    /// An array that was loaded whole is copied so that it can be indexed.
    fn indexed_copy(&self, value: Handle<Expression>) -> u32 {
        match self.expressions.try_get(value) {
            Ok(&Expression::Access { base, .. }) if matches!(self.expressions[base], Expression::Load { .. }) => {
                self.copy_of(base)
            }
            _ => 0,
        }
    }

    fn copy_of(&self, value: Handle<Expression>) -> u32 {
        // The tolls of inner loops are newer than the types, and copy nothing.
        let is_original = value.index() < self.expressions.len();
        if is_original { self.copy(self.info[value].ty.inner_with(&self.module.types)) } else { 0 }
    }

    fn copy(&self, ty: &TypeInner) -> u32 {
        ty.size(self.module.to_ctx()).saturating_sub(REGISTER_BYTES) * OPERATIONS_PER_COPIED_BYTE
    }
}
