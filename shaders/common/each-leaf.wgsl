// Runs a kernel for each listed leaf that has a collider.

#import "../broad-phase/tree/listed.wgsl"
#import "./each.wgsl"

fn itemCount() -> u32 {
  return listedLeafCount();
}

fn run(item: u32) {
  let leaf = listedLeafAt(item);
  let slot = nodeAt(leaf).child;
  if slot < plan.colliderCount { runOnLeaf(leaf, slot); }
}
