// One thread per joint: writes its own entry, and pushes it onto its bucket atomically.
// Twin: joints/linkage.ts

#import "../../common/each.wgsl"
#import "../graph.wgsl"
#import "./table.wgsl"

var<storage, read> activities: array<Activity>;

fn itemCount() -> u32 {
  return plan.jointCount;
}

fn run(slot: u32) {
  if (joints[slot].flags & MUTES) == 0 || !isWhole(slot) { return; }
  let bodies = inOrder(joints[slot].bodyA, joints[slot].bodyB);
  mutes[slot].bodies = bodies;
  mutes[slot].next = atomicExchange(&mutes[muteBucket(bodies)].first, slot + 1);
}
