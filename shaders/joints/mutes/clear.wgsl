// One thread per joint: empties its own bucket.
// Twin: joints/linkage.ts

#import "../../common/each.wgsl"
#import "./table.wgsl"

fn itemCount() -> u32 {
  return plan.jointCount;
}

fn run(slot: u32) {
  atomicStore(&mutes[slot].first, 0u);
}
