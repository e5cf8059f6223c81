// One thread per joint: writes its row, and claims an index among its colour atomically if it takes
// part. Every joint gets its geometry, since a gear may read it. Of other joints' readings it reads
// only whether they have broken, which it never writes.

#import "../common/each-joint.wgsl"
#import "./angle.wgsl"
#import "./graph.wgsl"
#import { startJoint, tuneJoint }

var<storage, read> poses: array<Pose>;
var<storage, read> properties: array<BodyProperties>;
var<storage, read> activities: array<Activity>;
var<storage, read_write> jointRows: array<SolvedJoint>;
var<storage, read_write> jointOrder: JointOrder;

// To the solver, a body that is not awake is immovable.
fn massesOf(body: u32, isMovable: bool) -> Motion {
  return Motion(vec3f(), f32(isMovable) * properties[body].inverseMass, vec3f(), f32(isMovable) * properties[body].inverseInertia);
}

fn run(slot: u32) {
  let own = joints[slot];
  if !isInForce(slot) {
    jointRows[slot] = SolvedJoint();
    if isWhole(slot) {
      jointReadings[slot].reaction = vec3f();
      jointReadings[slot].motorLoad = 0.0;
    }
    return;
  }
  let a = poses[own.bodyA];
  let b = poses[own.bodyB];
  var row: JointRow;
  var bodies = select(vec2u(own.bodyA, own.bodyB), vec2u(own.jointA, own.jointB), own.jointType == GEAR_JOINT);
  row.armA = rotate(a.rotation, own.anchorA - a.center);
  row.armB = rotate(b.rotation, own.anchorB - b.center);
  row.offset = centerFrom(a.cell, a.offset, b) - rotate(a.rotation, a.center);
  row.axis = rotate(a.rotation, own.axis);
  let measured = measureAngle(jointReadings[slot], own, a, b);
  jointReadings[slot].angle = measured.angle;
  jointReadings[slot].turns = measured.turns;
  row.angle = wholeAngleOf(measured, own);
  if own.jointType == PULLEY_JOINT || own.jointType == MOUSE_JOINT {
    row.offset = centerFrom(own.cellA, own.offsetA, a);
    row.axis = centerFrom(own.cellB, own.offsetB, b);
  }
  if own.jointType == MOUSE_JOINT {
    bodies.x = NONE;
    row.armA = vec2f();
  }

  let islands = islandsOf(bodiesOf(slot));
  let takesPart = any(islands == vec4u(AWAKE));
  let kept = jointRows[slot].kept;
  let given = JointSettings(
    own.rest, own.bounds.x, own.bounds.y, own.speed, own.strengths.x, own.strengths.y,
    own.spring.x, own.spring.y, own.twistSpring.x, own.twistSpring.y,
  );
  startJoint(&row, kept, own.flags);
  tuneJoint(&row, given, massesOf(own.bodyA, islands.x == AWAKE && bodies.x != NONE), massesOf(own.bodyB, islands.y == AWAKE), own.jointType);
  jointRows[slot] = SolvedJoint(row, bodies, own.jointType, own.flags | select(0u, TAKES_PART, takesPart), kept);
  if takesPart && own.color != SERIAL {
    jointOrder.items[jointOrder.starts[own.color] + atomicAdd(&jointOrder.counts[own.color], 1u)] = slot;
  }
}
