// What the engine calls. The words in capitals are filled in for each user's shader.

HEAD {
    lieska_pointer = lieska_given.xy;
    lieska_aspect = lieska_given.z;
    lieska_period = lieska_given.w;
    lieska_bands = lieska_given_bands;
    lieska_spectrum = lieska_given_spectrum;
    // The comparison is never true. It keeps drivers from unrolling a loop up to the budget.
    lieska_budget = BUDGET + u32(lieska_aspect < 0.0);
    ASSIGNMENTS;
    return CALL;
}
