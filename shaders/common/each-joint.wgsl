// Runs a kernel for each joint slot.

#import "./each.wgsl"

fn itemCount() -> u32 {
  return plan.jointCount;
}
