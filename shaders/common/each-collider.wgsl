// Runs a kernel for each collider slot.

#import "./each.wgsl"

fn itemCount() -> u32 {
  return plan.colliderCount;
}
