// One thread per joint, once each body's delta position is final: writes its own reading and the impulses to
// keep, and breaks it if it was overloaded. Of a gear's joints it reads only the geometry.
// Twin: joints/joints.ts

#import "../common/each-joint.wgsl"
#import "../math/finite.wgsl"
#import "./gear.wgsl"
#import { keepJoint }

var<storage, read> joints: array<Joint>;
var<storage, read_write> jointReadings: array<JointReading>;

fn run(slot: u32) {
  if (jointRows[slot].flags & TAKES_PART) == 0 { return; }
  var reading = jointReadings[slot];
  if joints[slot].jointType == GEAR_JOINT {
    reading.angle += loadGear(slot).sums.error;
  } else {
    let angle = reading.angle + (motionOf(joints[slot].bodyB).deltaPosition.z - motionOf(joints[slot].bodyA).deltaPosition.z);
    let turns = round(angle / FULL_TURN);
    reading.angle = angle - turns * FULL_TURN;
    reading.turns += i32(turns);
  }
  if !isInRange(vec3f(reading.angle)) { reading = jointReadings[slot]; }
  reading.reaction = plan.stepRate * jointRows[slot].row.total;
  reading.motorLoad = jointRows[slot].row.motor / plan.substep;
  if any(vec2f(length(reading.reaction.xy), abs(reading.reaction.z)) > joints[slot].breaksAt) { reading.brokenAt = plan.tick; }
  jointReadings[slot] = reading;

  var kept = jointRows[slot].kept;
  keepJoint(&kept, jointRows[slot].row, jointRows[slot].jointType);
  jointRows[slot].kept = kept;
}
