// One thread per joint of the copies: writes its own entry of the observation, and no reading.
// No twin: on the CPU the host reads its own tables.

#import "../common/each.wgsl"
#import "../joints/angle.wgsl"
#import "../joints/graph.wgsl"
#import "./members.wgsl"

var<storage, read> copyJoints: Members;
var<storage, read> poses: array<Pose>;
var<storage, read> velocities: array<vec4f>;
var<storage, read> activities: array<Activity>;
var<storage, read_write> observedJoints: array<vec4f>;

fn velocityAt(body: u32, arm: vec2f) -> vec2f {
  return velocities[body].xy + velocities[body].z * perpendicular(arm);
}

// A joint's coordinate, and its rate.
fn motionOf(slot: u32) -> vec2f {
  let own = joints[slot];
  if own.jointType == GEAR_JOINT { return vec2f(); }
  let a = poses[own.bodyA];
  let b = poses[own.bodyB];
  if own.jointType != PRISMATIC_JOINT && own.jointType != DISTANCE_JOINT {
    let angle = wholeAngleOf(measureAngle(jointReadings[slot], own, a, b), own);
    return vec2f(angle, velocities[own.bodyB].z - velocities[own.bodyA].z);
  }
  let span = displacement(a, b) + rotate(b.rotation, own.anchorB) - rotate(a.rotation, own.anchorA);
  var axis = rotate(a.rotation, own.axis);
  if own.jointType == DISTANCE_JOINT { axis = span / max(length(span), 1e-30); }
  // Both are taken where anchor B is.
  let velocityA = velocityAt(own.bodyA, rotate(a.rotation, own.anchorA - a.center) + span);
  let velocityB = velocityAt(own.bodyB, rotate(b.rotation, own.anchorB - b.center));
  return vec2f(dot(span, axis), dot(velocityB - velocityA, axis));
}

fn itemCount() -> u32 {
  return copyJoints.count;
}

fn run(item: u32) {
  let slot = copyJoints.items[item].slot;
  var observed = vec4f();
  if joints[slot].id == copyJoints.items[item].id && isWhole(slot) && all(islandsOf(bodiesOf(slot)) != vec4u(GONE)) {
    observed = vec4f(motionOf(slot), jointReadings[slot].motorLoad, length(jointReadings[slot].reaction.xy));
  }
  observedJoints[item] = observed;
}
