// The solver's relax, for a colour that has joints.
// Twin: solver/solver.ts

#import "../../solver/solve-contacts.wgsl"
#import "./iteration.wgsl"

const USE_BIAS = false;
const PHASE = RELAX_PHASE;
