// The solver's relax, for a colour that has joints.
// Twin: solver/solver.ts

#import "./iteration.wgsl"

const PHASE = RELAX_PHASE;
