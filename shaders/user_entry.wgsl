// What the engine calls. The words in capitals are filled in for each user's shader.

fn lieska_entry(ARGUMENTS, lieska_at: vec2f, lieska_shape: f32, lieska_values: array<vec4f, 8>) -> RESULT {
    lieska_pointer = lieska_at;
    lieska_aspect = lieska_shape;
    // The comparison is never true. It keeps drivers from unrolling a loop up to the budget.
    lieska_budget = BUDGET + u32(lieska_shape < 0.0);
    ASSIGNMENTS;
    return CALL;
}
