// Joints that hold two anchors together; the CPU twin gives the equations.

#import "./drives.wgsl"

fn holdAnchors(isSprung: bool, most: f32) {
  if !isSprung {
    solvePoint(rigid, 0.0, most);
  } else if joint.spring.y != 0.0 {
    solvePoint(Softness(joint.spring.x, 1.0), 1.0 / joint.spring.y, most);
  }
}

fn twistOf() -> f32 {
  return joint.twist + dot(joint.drives, vec4f(1.0));
}

// Turning about the anchor: a twist, with the impulse that keeps the anchors together.
fn hingeRow() -> Row {
  let hold = -pointImpulse(perpendicular(now.responseA.z * now.armA + now.responseB.z * now.armB), 0.0);
  return Row(-vec3f(hold, 1.0 + cross2(now.armA, hold)), vec3f(hold, 1.0 + cross2(now.armB, hold)), now.angle + dot(hold, now.gap));
}

fn solveRevolute() {
  var brought = vec2f();
  if hasFlag(ALL_DRIVES) {
    let row = hingeRow();
    brought = row.b.xy;
    joint.hold -= twistOf() * brought;
    drive(row, ALL_DRIVES, joint.mostImpulses.y);
  }
  solvePoint(rigid, 0.0, UNBOUNDED);
  joint.hold += twistOf() * brought;
}

fn solveWeld() {
  var row = angleRow();
  if !hasFlag(HAS_SPRING) { row = hingeRow(); }
  joint.hold -= joint.twist * row.b.xy;
  if joint.twistSpring.y == 0.0 {
    joint.twist = lock(row, joint.twist);
  } else {
    joint.twist = spring(row, joint.twist, joint.twistSpring, false);
  }
  holdAnchors(hasFlag(HAS_SPRING), UNBOUNDED);
  joint.hold += joint.twist * row.b.xy;
}

fn solveFollower(stepRate: f32) {
  let most = joint.mostImpulses;
  joint.twist = solveRow(angleRow(), joint.twist, FOLLOW_SHARE * stepRate * now.angle, 1.0, vec2f(-most.y, most.y));
  solvePoint(Softness(FOLLOW_SHARE * stepRate, 1.0), 0.0, most.x);
}
