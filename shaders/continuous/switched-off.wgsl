// A hash table of the pairs of colliders whose contacts kernels have switched off in this step, so that sweeps pass over
// them too. Each pair has one bucket and one entry, after the joints' in their table.

#import "../common/status.wgsl"
#import "../joints/collision-filter/table.wgsl"

fn offBucket(slots: vec2u) -> u32 {
  return plan.jointCount + hashOfSlots(slots) % status.pairCount;
}

fn switchOff(index: u32, colliderA: u32, colliderB: u32) {
  addToFilter(plan.jointCount + index, inOrder(colliderA, colliderB), offBucket(inOrder(colliderA, colliderB)));
}

fn isSwitchedOff(colliderA: u32, colliderB: u32) -> bool {
  var isOff = false;
  if plan.switchesOff != 0 && status.pairCount != 0 {
    isOff = isInFilter(inOrder(colliderA, colliderB), offBucket(inOrder(colliderA, colliderB)));
  }
  return isOff;
}
