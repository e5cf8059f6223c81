// A hash table of the pairs of colliders whose contacts kernels have switched off in this step, so that sweeps pass over
// them too. Each contact has one bucket and one entry, after the joints' in their table.

#import "../common/status.wgsl"
#import "../joints/collision-filter/table.wgsl"

fn offBucket(slots: vec2u, contactCount: u32) -> u32 {
  return plan.jointCount + hashOfSlots(slots) % contactCount;
}

fn isSwitchedOff(colliderA: u32, colliderB: u32) -> bool {
  var isOff = false;
  if plan.switchesOff != 0 && status.manifoldCount != 0 {
    isOff = isInFilter(inOrder(colliderA, colliderB), offBucket(inOrder(colliderA, colliderB), status.manifoldCount));
  }
  return isOff;
}
