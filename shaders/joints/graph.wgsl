// Which bodies a joint ties together.

#import "../model/fields.wgsl"
#import "./fields.wgsl"

var<storage, read> joints: array<Joint>;
var<storage, read_write> jointReadings: array<JointReading>;

// All but a gear name their two bodies twice.
fn bodiesOf(slot: u32) -> vec4u {
  let pair = vec2u(joints[slot].bodyA, joints[slot].bodyB);
  if joints[slot].jointType != GEAR_JOINT { return pair.xyxy; }
  return vec4u(pair, joints[joints[slot].jointA].bodyA, joints[joints[slot].jointB].bodyA);
}

// Whether a slot holds a joint that has not broken. The host hears of a break late, and the motion must not wait for that.
fn isWhole(slot: u32) -> bool {
  if joints[slot].jointType == 0 || jointReadings[slot].brokenAt != 0 { return false; }
  if joints[slot].jointType != GEAR_JOINT { return true; }
  return jointReadings[joints[slot].jointA].brokenAt == 0 && jointReadings[joints[slot].jointB].brokenAt == 0;
}

// The kernel declares `activities`.
fn islandsOf(bodies: vec4u) -> vec4u {
  return vec4u(activities[bodies.x].island, activities[bodies.y].island, activities[bodies.z].island, activities[bodies.w].island);
}

fn isInForce(slot: u32) -> bool {
  return isWhole(slot) && (joints[slot].flags & SUSPENDED) == 0 && all(islandsOf(bodiesOf(slot)) != vec4u(GONE));
}
