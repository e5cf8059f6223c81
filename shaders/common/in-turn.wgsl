// For a kernel that takes several passes in one dispatch, with a barrier after each. That needs all its threads in one
// workgroup, and so suits passes of few items, which would cost less than their dispatches.

#import "./status.wgsl"

// 0 in a halt.
fn unlessHalted(count: u32) -> u32 {
  return select(0u, count, status.haltedAt == 0);
}
