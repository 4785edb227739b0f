//! Walks and extends the statements of naga's intermediate form.

use naga::{Arena, Block, Expression, Handle, Range, Span, Statement};

/// The blocks directly within a statement.
pub fn blocks(statement: &Statement) -> Vec<&Block> {
    match statement {
        Statement::Block(body) => vec![body],
        Statement::If { accept: a, reject: b, .. } | Statement::Loop { body: a, continuing: b, .. } => vec![a, b],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        _ => Vec::new(),
    }
}

/// Changes every statement, after those within it.
pub fn change_each(block: &mut Block, change: &mut impl FnMut(&mut Statement)) {
    for statement in block.iter_mut() {
        match statement {
            Statement::Block(body) => change_each(body, change),
            Statement::If { accept: a, reject: b, .. } | Statement::Loop { body: a, continuing: b, .. } => {
                [a, b].into_iter().for_each(|block| change_each(block, change));
            }
            Statement::Switch { cases, .. } => cases.iter_mut().for_each(|case| change_each(&mut case.body, change)),
            _ => {}
        }
        change(statement);
    }
}

/// A new block of a function.
pub struct Builder<'a> {
    pub expressions: &'a mut Arena<Expression>,
    pub block: Block,
}

impl<'a> Builder<'a> {
    pub fn new(expressions: &'a mut Arena<Expression>) -> Self {
        Self { expressions, block: Block::new() }
    }

    pub fn evaluate(&mut self, expression: Expression) -> Handle<Expression> {
        let is_computed = !expression.needs_pre_emit();
        let handle = self.expressions.append(expression, Span::UNDEFINED);
        if is_computed {
            self.run(Statement::Emit(Range::new_from_bounds(handle, handle)));
        }
        handle
    }

    pub fn run(&mut self, statement: Statement) {
        self.block.push(statement, Span::UNDEFINED);
    }
}
