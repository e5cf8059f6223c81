// One thread per contact of one colour, in every substep but the last: acts as a spring.
// Writes its impulses and the velocities of its two bodies. No two contacts of a colour share a dynamic body.
// Twin: solver/solve-contacts.ts

#import "./colored.wgsl"
#import "./each-contact.wgsl"

const PHASE = BIASED_PHASE;
