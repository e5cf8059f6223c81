// Runs a kernel for each leaf of a list that has a collider. The kernel defines which, as LEAVES.

#import "../broad-phase/tree/listed.wgsl"
#import "./each.wgsl"

fn itemCount() -> u32 {
  return listedLeafCount(LEAVES);
}

fn run(item: u32) {
  let leaf = listedLeafAt(LEAVES, item);
  let slot = listedColliderOf(LEAVES, leaf);
  if slot < plan.colliderCount { runOnLeaf(leaf, slot); }
}
