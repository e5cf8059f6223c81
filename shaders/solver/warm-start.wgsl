// One thread per contact of one colour: applies the impulses carried from the last step, and projects overlap out.
// Twin: solver/iteration.ts

#import "./each-contact.wgsl"

const PHASE = WARM_START_PHASE;
