// One thread per contact of one colour, in every substep but the last: acts as a spring.
// Writes its impulses and the velocities of its two bodies. No two contacts of a colour share a dynamic body.
// Twin: solver/solve-contacts.ts

#import "./contacts-only.wgsl"
#import "./solve-contacts.wgsl"

const USE_BIAS = true;
