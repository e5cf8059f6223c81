// Joints that keep anchor B on a line through anchor A; the CPU twin gives the equations.

#import "./drives.wgsl"

fn solvePrismatic() {
  drive(slideRow(now.axis), ALL_DRIVES, joint.mostImpulses.x);
  var row = slideRow(perpendicular(now.axis));
  let angular = now.responseA.z + now.responseB.z;
  var twist = 0.0;
  if angular > 0.0 { twist = (now.responseA.z * row.a.z - now.responseB.z * row.b.z) / angular; }
  row.a.z -= twist;
  row.b.z += twist;
  row.coordinate += twist * now.angle;
  let ownTwist = joint.twist - twist * joint.hold.x;
  joint.hold.x = lock(row, joint.hold.x);
  joint.twist = lock(angleRow(), ownTwist) + twist * joint.hold.x;
}

fn solveWheel() {
  drive(angleRow(), HAS_MOTOR, joint.mostImpulses.y);
  drive(slideRow(now.axis), HAS_SPRING | HAS_LIMIT, 0.0);
  joint.hold.x = lock(slideRow(perpendicular(now.axis)), joint.hold.x);
}
