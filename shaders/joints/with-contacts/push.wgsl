// The solver's push, for a colour that has joints.
// Twin: solver/solver.ts

#import "../../solver/solve-contacts.wgsl"
#import "./sweep.wgsl"

const IS_PUSHING = true;
const PHASE = PUSH_PHASE;
