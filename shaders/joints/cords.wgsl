// Joints that govern a length; the CPU twin gives the equations.

#import "./drives.wgsl"

fn directionOf(span: vec2f, otherwise: vec2f) -> vec2f {
  let size = length(span);
  return select(otherwise, span / max(size, 1e-18), size > 1e-18);
}

fn winch(row: Row) {
  let paid = select(joint.paidOut, row.coordinate, joint.paidOut == 0.0);
  let range = select(vec2f(0.0, 1e9), vec2f(max(joint.bounds.x, 0.0), joint.bounds.y), hasFlag(HAS_LIMIT));
  let speed = max(min(range.x - paid, 0.0) / plan.substep, min(max(range.y - paid, 0.0) / plan.substep, joint.speed));
  let isSlack = hasFlag(IS_ROPE) && row.coordinate < SLACK_SHARE * paid;
  let bias = (row.coordinate - paid) * select(WINCH_BIAS_SHARE * rigid.biasRate, 1.0 / plan.substep, isSlack) - speed;
  let most = joint.mostImpulses.x;
  joint.drives.y = solveRow(row, joint.drives.y, bias, 1.0, vec2f(-most, select(most, 0.0, hasFlag(IS_ROPE))));
  joint.paidOut = max(range.x, min(range.y, select(paid + speed * plan.substep, row.coordinate, abs(joint.drives.y) >= most)));
}

// The axis has been turned along the gap.
fn solveDistance() {
  var row = slideRow(now.axis);
  drive(row, HAS_SPRING, 0.0);
  if hasFlag(HAS_MOTOR) { winch(row); }
  if hasFlag(HAS_LIMIT) { limit(row, joint.drives.x + joint.drives.y); }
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
