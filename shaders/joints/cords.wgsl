// Joints that govern a length; the CPU twin gives the equations.

#import "./drives.wgsl"

fn directionOf(span: vec2f, otherwise: vec2f) -> vec2f {
  let size = length(span);
  return select(otherwise, span / max(size, 1e-18), size > 1e-18);
}

// The axis has been turned along the gap.
fn solveDistance() {
  var row = slideRow(now.axis);
  drive(row, HAS_SPRING | HAS_LIMIT, 0.0);
  row.coordinate -= joint.rest;
  if hasFlag(IS_ROD) { joint.drives.x = lock(row, joint.drives.x); }
}

fn pulleyRow() -> Row {
  let spanA = joint.offset + now.shiftA + now.armA;
  let spanB = joint.axis + now.shiftB + now.armB;
  let a = directionOf(spanA, vec2f());
  let b = joint.speed * directionOf(spanB, vec2f());
  let excess = length(spanA) + joint.speed * length(spanB) - joint.rest;
  return Row(vec3f(a, cross2(now.armA, a)), vec3f(b, cross2(now.armB, b)), excess);
}
