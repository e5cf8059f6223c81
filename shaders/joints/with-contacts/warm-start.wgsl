// The solver's warm-start, for a colour that has joints.
// Twin: solver/solver.ts

#import "./iteration.wgsl"

const PHASE = WARM_START_PHASE;
