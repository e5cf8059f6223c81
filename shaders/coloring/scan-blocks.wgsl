// One thread per block and colour, in a world too large for the checkpoint to do this by itself.
// No twin: one thread needs no blocks.

#import "../common/each.wgsl"
#import "./blocks.wgsl"

fn itemCount() -> u32 {
  return runCount();
}

fn run(index: u32) {
  claimRun(index);
}
