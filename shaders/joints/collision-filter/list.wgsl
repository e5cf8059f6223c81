// One thread per joint: writes its own entry, and pushes it onto its bucket atomically.
// Twin: model/joint-graph.ts

#import "../../common/each-joint.wgsl"
#import "../graph.wgsl"
#import "./table.wgsl"

var<storage, read> activities: array<Activity>;

fn run(slot: u32) {
  if (joints[slot].flags & FILTERS_COLLISION) == 0 || !isWhole(slot) { return; }
  let bodies = inOrder(joints[slot].bodyA, joints[slot].bodyB);
  addToFilter(slot, bodies, filterBucket(bodies));
}
