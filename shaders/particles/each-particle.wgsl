// Runs a kernel for each particle slot.

#import "./fluid.wgsl"

fn itemCount() -> u32 {
  return fluid.count;
}
