// One thread per contact of one colour, in the last substep: acts rigidly, which takes back the speed of the bias.
// Twin: solver/iteration.ts

#import "./each-contact.wgsl"

const PHASE = RELAX_PHASE;
