// One thread per contact of one colour, in every substep but the last: acts as a spring.
// Twin: solver/iteration.ts

#import "./each-contact.wgsl"

const PHASE = BIASED_PHASE;
