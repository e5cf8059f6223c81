// One thread per joint: writes its row, and claims an index among its colour atomically if it takes
// part. Every joint gets its geometry, since a gear may read it. Of other joints' readings it reads
// only whether they have broken, which it never writes.

#import "../common/each-joint.wgsl"
#import "./angle.wgsl"
#import "./graph.wgsl"

var<storage, read> poses: array<Pose>;
var<storage, read> properties: array<BodyProperties>;
var<storage, read> activities: array<Activity>;
var<storage, read_write> jointRows: array<JointRow>;
var<storage, read_write> jointOrder: JointOrder;

// See the CPU twin. `spread` is by how much the arms can raise the square of its frequency.
fn tuneSpring(given: vec2f, spread: f32) -> vec2f {
  if given.x == 0.0 { return vec2f(); }
  let omega = FULL_TURN * given.x;
  let phase = plan.substep * omega;
  let damping = max(2.0 * given.y, max(phase * min(1.0, SPRING_EASING * phase * phase * spread), MIN_FIRMNESS / phase));
  return vec2f(omega / damping, phase * damping);
}

fn run(slot: u32) {
  let own = joints[slot];
  if !isInForce(slot) {
    jointRows[slot] = JointRow();
    if isWhole(slot) {
      jointReadings[slot].reaction = vec3f();
      jointReadings[slot].motorLoad = 0.0;
    }
    return;
  }
  let a = poses[own.bodyA];
  let b = poses[own.bodyB];
  var row: JointRow;
  row.jointType = own.jointType;
  row.bodies = select(vec2u(own.bodyA, own.bodyB), vec2u(own.jointA, own.jointB), own.jointType == GEAR_JOINT);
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
    row.bodies.x = NONE;
    row.armA = vec2f();
  }

  let islands = islandsOf(bodiesOf(slot));
  let takesPart = any(islands == vec4u(AWAKE));
  let scale = select(1.0, plan.warmStartScale, takesPart);
  let isOn = (vec4u(own.flags) & vec4u(HAS_SPRING | IS_ROD, HAS_MOTOR, HAS_LIMIT, HAS_LIMIT)) != vec4u();
  row.drives = select(vec4f(), scale * jointRows[slot].drives, isOn);
  row.hold = scale * jointRows[slot].hold;
  row.twist = scale * jointRows[slot].twist;
  row.startDrives = row.drives;
  row.startHold = vec3f(row.hold, row.twist);
  row.paidOut = select(0.0, jointRows[slot].paidOut, isOn.y);
  row.flags = own.flags | select(0u, TAKES_PART, takesPart);
  row.rest = own.rest;
  row.bounds = own.bounds;
  row.speed = own.speed;
  row.mostImpulses = plan.substep * own.strengths;
  let movable = vec2f(f32(own.jointType != MOUSE_JOINT), 1.0) * select(vec2f(), vec2f(1.0), islands.xy == vec2u(AWAKE));
  let linear = dot(movable, vec2f(properties[own.bodyA].inverseMass, properties[own.bodyB].inverseMass));
  if linear > 0.0 {
    let armA = select(row.armA, row.offset + row.armB, own.jointType > DISTANCE_JOINT);
    let inertias = movable * vec2f(properties[own.bodyA].inverseInertia, properties[own.bodyB].inverseInertia);
    let turning = dot(inertias, vec2f(dot(armA, armA), dot(row.armB, row.armB)));
    row.spring = tuneSpring(own.spring, select(1.0 + turning / linear, 1.0, own.jointType == REVOLUTE_JOINT));
    row.twistSpring = tuneSpring(own.twistSpring, 1.0);
  }
  jointRows[slot] = row;
  if takesPart && own.color != SERIAL {
    jointOrder.items[jointOrder.starts[own.color] + atomicAdd(&jointOrder.counts[own.color], 1u)] = slot;
  }
}
