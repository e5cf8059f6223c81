// Runs a kernel for each pair.

#import "./each.wgsl"

fn itemCount() -> u32 {
  return status.pairCount;
}
