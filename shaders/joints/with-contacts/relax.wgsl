// The solver's relax, for a colour that has joints.
// Twin: solver/solver.ts

#import "../../solver/solve-contacts.wgsl"
#import "./sweep.wgsl"

const IS_PUSHING = false;
const PHASE = RELAX_PHASE;
