// One thread per contact of one colour, after the bodies move: takes back the speed that the bias added.
// Writes its impulses and the velocities of its two bodies. No two contacts of a colour share a dynamic body.
// Twin: solver/solve-contacts.ts

#import "./contacts-only.wgsl"
#import "./solve-contacts.wgsl"

const USE_BIAS = false;
