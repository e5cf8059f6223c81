// One thread per contact of one colour, before the bodies move: acts as a spring, and pushes overlap out.
// Writes its impulses and the velocities of its two bodies. No two contacts of a colour share a dynamic body.
// Twin: solver/solve-contacts.ts

#import "./contacts-only.wgsl"
#import "./solve-contacts.wgsl"

const USE_BIAS = true;
