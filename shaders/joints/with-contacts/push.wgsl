// The solver's push, for a colour that has joints.

#import "../../solver/solve-contacts.wgsl"
#import "./sweep.wgsl"

const IS_PUSHING = true;
const PHASE = PUSH_PHASE;
