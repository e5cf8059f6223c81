// One thread per joint: joins the trees of its bodies, and bars them from resting. If its motor runs, it marks one of
// them restless. All that is atomic.

#import "../../common/each-joint.wgsl"
#import "../../joints/graph.wgsl"
#import "./forest.wgsl"
#import { isWoundOut }

var<storage, read> jointRows: array<SolvedJoint>;

fn run(slot: u32) {
  if !isWhole(slot) { return; }
  let bodies = bodiesOf(slot);
  addMarks(bodies.x, BARRED);
  addMarks(bodies.y, BARRED);
  if !isInForce(slot) { return; }
  var first = NONE;
  for (var i = 0u; i < 4; i++) {
    if activities[bodies[i]].island == INERT { continue; }
    if first == NONE { first = bodies[i]; }
    join(first, bodies[i]);
  }
  let own = joints[slot];
  let hasStalled = abs(jointReadings[slot].motorLoad) >= STALL_SHARE * max(own.strengths.x, own.strengths.y) ||
    isWoundOut(jointRows[slot].kept.paidOut, own.speed, own.bounds.x, own.bounds.y, own.flags);
  if (own.flags & HAS_MOTOR) != 0 && own.speed != 0.0 && !hasStalled && first != NONE { addMarks(first, RESTLESS); }
}
