// One thread per contact of one colour: each point that was struck parts at its bounce speed.
// Writes the velocities of its two bodies. No two contacts of a colour share a dynamic body.

#import "./contacts-only.wgsl"
#import "./iteration.wgsl"

const MOVES_BODIES = false;

fn takesPart(constraintIndex: u32) -> bool {
  return coldData[constraintIndex].restitution != 0.0 && any(coldData[constraintIndex].approaches > vec2f(plan.restitutionThreshold))
    && any(impulses[constraintIndex].totals > vec2f());
}

fn solve(constraintIndex: u32, constraint: Constraint, sides: ptr<function, Sides>) {
  let approaches = coldData[constraintIndex].approaches;
  let speeds = coldData[constraintIndex].restitution * approaches;
  let isStruck = (approaches > vec2f(plan.restitutionThreshold)) & (separationsOf(constraint, *sides) <= vec2f(SLOP * plan.unit));
  let masses = select(vec2f(), massesOf(constraint, *sides), isStruck);
  var added = vec2f();
  for (var turn = 0u; turn < 2 * BOUNCE_ITERATIONS; turn++) {
    let point = turn & 1;
    let armA = constraint.armsA[point];
    let armB = constraint.armsB[point];
    let change = max(masses[point] * (speeds[point] - speedAlong(*sides, constraint.normal, armA, armB)), -added[point]);
    added[point] += change;
    applyImpulse(sides, constraint.normal, armA, armB, change);
  }
  coldData[constraintIndex].totals += vec3f(added, 0.0);
}
