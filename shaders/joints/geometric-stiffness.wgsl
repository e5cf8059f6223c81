// One thread per joint: raises the least inertia of its awake bodies, atomically.
// Loading the bodies takes it in and clears it.
// Twin: joints/joints.ts

#import "../common/each-joint.wgsl"
#import "../sleep/wake-flags.wgsl"
#import "./graph.wgsl"
#import { leastInertiaOf }

var<storage, read> poses: array<Pose>;
var<storage, read> properties: array<BodyProperties>;
var<storage, read> activities: array<Activity>;

fn addGeometricStiffness(body: u32, force: f32, arm: f32) {
  let inverseMass = properties[body].inverseMass;
  if inverseMass == 0.0 || woken(activities[body].island) != AWAKE { return; }
  let least = leastInertiaOf(force, arm, inverseMass);
  if least > 0.0 { atomicMax(&bodyStates[body].leastInertia, bitcast<u32>(least)); }
}

fn run(slot: u32) {
  let own = joints[slot];
  if !isInForce(slot) || own.jointType == GEAR_JOINT { return; }
  let force = length(jointReadings[slot].reaction.xy);
  let a = poses[own.bodyA];
  let b = poses[own.bodyB];
  // A slider acts on A where anchor B is.
  let far = displacement(a, b) + rotate(b.rotation, own.anchorB) - rotate(a.rotation, a.center);
  if own.jointType != MOUSE_JOINT { addGeometricStiffness(own.bodyA, force, length(select(own.anchorA - a.center, far, own.jointType > DISTANCE_JOINT))); }
  addGeometricStiffness(own.bodyB, force, distance(own.anchorB, b.center));
}
