// One thread per contact of one colour, in the last substep: acts rigidly, which takes back the speed of the bias.
// Writes its impulses and the velocities of its two bodies. No two contacts of a colour share a dynamic body.
// Twin: solver/solve-contacts.ts

#import "./colored.wgsl"
#import "./each-contact.wgsl"

const PHASE = RELAX_PHASE;
