// One phase of one joint. The CPU twin explains the excess. It writes the joint's own row and the
// velocities of its dynamic bodies.

#import "./cords.wgsl"
#import "./gear.wgsl"
#import "./pins.wgsl"
#import "./sliders.wgsl"

// What all of the joint's impulses come to on each body, and its own twist on B.
struct Sum {
  a: vec3f,
  b: vec3f,
  twist: f32,
}

fn sumOf() -> Sum {
  if joint.jointType == PULLEY_JOINT {
    let row = pulleyRow();
    return Sum(joint.hold.x * row.a, joint.hold.x * row.b, 0.0);
  }
  var twist = twistOf();
  var linear = joint.hold;
  var armA = now.armA;
  if joint.jointType >= DISTANCE_JOINT {
    let isWheel = joint.jointType == WHEEL_JOINT;
    twist = select(joint.twist, joint.drives.y, isWheel);
    linear = dot(joint.drives, vec4f(1.0, f32(!isWheel), 1.0, 1.0)) * now.axis + joint.hold.x * perpendicular(now.axis);
    armA += now.gap;
  }
  return Sum(-vec3f(linear, cross2(armA, linear) + twist), vec3f(linear, cross2(now.armB, linear) + twist), twist);
}

fn solveRows() {
  switch joint.jointType {
    case REVOLUTE_JOINT: { solveRevolute(); }
    case DISTANCE_JOINT: { solveDistance(); }
    case WELD_JOINT: { solveWeld(); }
    case PRISMATIC_JOINT, WHEEL_JOINT: { solveSlider(joint.jointType == PRISMATIC_JOINT); }
    case MOUSE_JOINT: { holdAnchors(hasFlag(HAS_SPRING), joint.mostImpulses.x); }
    case PULLEY_JOINT: { joint.hold.x = lock(pulleyRow(), joint.hold.x); }
    default: { solveFollower(select(0.0, plan.stepRate, joint.jointType == MOTOR_JOINT)); }
  }
}

fn solveJoint(slot: u32, phase: u32) {
  beginPhase(phase == BIASED_PHASE);
  if jointRows[slot].jointType == GEAR_JOINT {
    applyGear(slot, phase != WARM_START_PHASE);
    return;
  }
  joint = jointRows[slot];
  loadGeometry(slot);
  if !isInRange(now.velocityA + now.velocityB) { return; }
  if joint.jointType == DISTANCE_JOINT { now.axis = directionOf(now.gap, now.axis); }
  let row = &jointRows[slot];

  // In the warm start the excess is none less all, so that taking it back applies the impulses.
  var sum = sumOf();
  applyToBodies(sum.a - joint.excessA, sum.b - joint.excessB);
  if phase != WARM_START_PHASE {
    solveRows();
    sum = sumOf();
    (*row).drives = joint.drives;
    (*row).hold = joint.hold;
    (*row).twist = joint.twist;
    (*row).limitTotal = joint.limitTotal;
    (*row).paidOut = joint.paidOut;
    (*row).total = joint.total + vec3f(sum.b.xy, sum.twist);
  }
  (*row).excessA = sum.a;
  (*row).excessB = sum.b;
  if now.responseA.x != 0.0 { setVelocity(joint.bodies.x, now.velocityA, now.responseA.x); }
  if now.responseB.x != 0.0 { setVelocity(joint.bodies.y, now.velocityB, now.responseB.x); }
}
