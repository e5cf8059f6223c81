// One thread per contact of one colour: applies the impulses carried from the last step, and projects overlap out.
// Writes the motions of its two bodies. No two contacts of a colour share a dynamic body.

#import "./colored.wgsl"
#import "./each-contact.wgsl"

const PHASE = WARM_START_PHASE;
