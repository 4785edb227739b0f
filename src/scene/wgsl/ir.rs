//! Walks and extends the statements of naga's intermediate form.

use naga::{Arena, Block, Expression, Handle, Module, Range, Span, Statement};

/// The blocks directly within a statement.
pub fn blocks(statement: &Statement) -> Vec<&Block> {
    match statement {
        Statement::Block(body) => vec![body],
        Statement::If { accept: a, reject: b, .. } | Statement::Loop { body: a, continuing: b, .. } => vec![a, b],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        _ => Vec::new(),
    }
}

fn blocks_mut(statement: &mut Statement) -> Vec<&mut Block> {
    match statement {
        Statement::Block(body) => vec![body],
        Statement::If { accept: a, reject: b, .. } | Statement::Loop { body: a, continuing: b, .. } => vec![a, b],
        Statement::Switch { cases, .. } => cases.iter_mut().map(|case| &mut case.body).collect(),
        _ => Vec::new(),
    }
}

/// Changes every statement, after those within it.
pub fn change_each(block: &mut Block, change: &mut impl FnMut(&mut Statement)) {
    for statement in block.iter_mut() {
        blocks_mut(statement).into_iter().for_each(|block| change_each(block, change));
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

/// The span of the first statement that passes the test, at any depth.
pub fn find(block: &Block, test: &impl Fn(&Statement) -> bool) -> Option<Span> {
    let within = |statement: &Statement| blocks(statement).into_iter().find_map(|block| find(block, test));
    block.span_iter().find_map(|(statement, &span)| if test(statement) { Some(span) } else { within(statement) })
}

/// WGSL lets a function end in a loop that it only leaves by returning. naga wants a value after that.
pub fn return_after_endless_loops(module: &mut Module) {
    for (_, function) in module.functions.iter_mut() {
        let Some(ty) = function.result.as_ref().map(|result| result.ty) else { continue };
        let mut mend = |block: &mut Block| {
            if let [.., Statement::Loop { body, break_if: None, .. }, Statement::Return { value }] = &mut block[..]
                && !breaks(body)
            {
                value.get_or_insert_with(|| function.expressions.append(Expression::ZeroValue(ty), Span::UNDEFINED));
            }
        };
        change_each(&mut function.body, &mut |statement| blocks_mut(statement).into_iter().for_each(&mut mend));
        mend(&mut function.body);
    }
}

/// Whether anything in a loop's body breaks out of that loop.
fn breaks(body: &Block) -> bool {
    body.iter().any(|statement| match statement {
        Statement::Break => true,
        Statement::Loop { .. } | Statement::Switch { .. } => false,
        other => blocks(other).into_iter().any(breaks),
    })
}
