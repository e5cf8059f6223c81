// The solver's biased iteration, for a colour that has joints.
// Twin: solver/solver.ts

#import "../../solver/solve-contacts.wgsl"
#import "./iteration.wgsl"

const USE_BIAS = true;
const PHASE = BIASED_PHASE;
