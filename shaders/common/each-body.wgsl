// Runs a kernel for each body slot.

#import "./each.wgsl"

fn itemCount() -> u32 {
  return plan.bodyCount;
}
