// One thread per contact of one colour: each point that was struck parts at its bounce speed.
// Writes the velocities of its two bodies. No two contacts of a colour share a dynamic body.

#import "./sweep.wgsl"

var<storage, read> memos: array<Memo>;

fn takesPart(place: u32) -> bool {
  return any(memos[place].bounceSpeeds != vec2f()) && impulses[place].total != 0.0;
}

fn solve(place: u32, constraint: Constraint, sides: ptr<function, Sides>) {
  let speeds = memos[place].bounceSpeeds;
  let isStruck = (speeds != vec2f()) & (separationsOf(constraint, *sides) <= vec2f(SLOP * plan.unit));
  let masses = select(vec2f(), constraint.masses, isStruck);
  var added = vec2f();
  for (var turn = 0u; turn < 2 * BOUNCE_ITERATIONS; turn++) {
    let point = turn & 1;
    let armA = constraint.armsA[point];
    let armB = constraint.armsB[point];
    let change = max(masses[point] * (speeds[point] - speedAlong(*sides, constraint.normal, armA, armB)), -added[point]);
    added[point] += change;
    applyImpulse(sides, constraint.normal, armA, armB, change);
  }
}
