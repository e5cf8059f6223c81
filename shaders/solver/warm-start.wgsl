// One thread per contact of one colour: applies the impulses carried from the last step.
// Writes the velocities of its two bodies. No two contacts of a colour share a dynamic body.

#import "./contacts-only.wgsl"
#import "./warm-contacts.wgsl"
