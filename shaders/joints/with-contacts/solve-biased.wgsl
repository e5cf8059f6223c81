// The solver's biased iteration, for a colour that has joints.
// Twin: solver/solver.ts

#import "./iteration.wgsl"

const PHASE = BIASED_PHASE;
