// One thread per joint: reports it if it broke in this step. Only appends, atomically.
// Twin: joints/joints.ts

#import "../common/each-joint.wgsl"
#import "../joints/fields.wgsl"
#import "./append.wgsl"

var<storage, read> jointReadings: array<JointReading>;

fn run(slot: u32) {
  if jointReadings[slot].brokenAt == plan.tick { append(bareReport(BROKE, jointReadings[slot].id, 0)); }
}
