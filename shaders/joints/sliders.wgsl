// Joints that keep anchor B on a line through anchor A; the CPU twin gives the equations.

#import "./drives.wgsl"

// The twist that a row takes along to keep the angle as it is.
fn levellingTwist(row: Row, isLocked: bool) -> f32 {
  let angular = now.responseA.z + now.responseB.z;
  if !isLocked || angular == 0.0 { return 0.0; }
  return (now.responseA.z * row.a.z - now.responseB.z * row.b.z) / angular;
}

fn withShare(row: Row, share: f32, other: Row) -> Row {
  return Row(row.a + share * other.a, row.b + share * other.b, row.coordinate + share * other.coordinate);
}

fn solveSlider(isPrismatic: bool) {
  if !isPrismatic { drive(angleRow(), HAS_MOTOR, joint.mostImpulses.y); }
  var across = slideRow(perpendicular(now.axis));
  var along = slideRow(now.axis);
  let twistAcross = levellingTwist(across, isPrismatic);
  let twistAlong = levellingTwist(along, isPrismatic);
  across = withShare(across, twistAcross, angleRow());
  along = withShare(along, twistAlong, angleRow());
  let response = responseOfRow(across);
  let coupling = now.responseA.z * along.a.z * across.a.z + now.responseB.z * along.b.z * across.b.z;
  let share = select(0.0, -coupling / response, response > 0.0);

  let onAxis = vec4f(1.0, f32(isPrismatic), 1.0, 1.0);
  let formerPush = dot(joint.drives, onAxis);
  let ownTwist = joint.twist - twistAcross * joint.hold.x - twistAlong * formerPush;
  drive(withShare(along, share, across), select(u32(HAS_SPRING | HAS_LIMIT), ALL_DRIVES, isPrismatic), joint.mostImpulses.x);
  let push = dot(joint.drives, onAxis);
  joint.hold.x = lock(across, joint.hold.x - share * formerPush) + share * push;
  if isPrismatic { joint.twist = lock(angleRow(), ownTwist) + twistAcross * joint.hold.x + twistAlong * push; }
}
