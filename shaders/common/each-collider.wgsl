// Runs a kernel for each collider slot, or leaf of the tree.

#import "./each.wgsl"

fn itemCount() -> u32 {
  return plan.colliderCount;
}
