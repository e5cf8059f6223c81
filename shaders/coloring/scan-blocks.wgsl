// One thread per block and colour: atomically claims a run of that colour's constraints for the
// block. Writes its own start, and clears its own count for the next step.
// No twin: one thread needs no blocks.

#import "../common/counters.wgsl"
#import "../common/each.wgsl"
#import "./masks.wgsl"

var<storage, read_write> blockCounts: array<u32>;
var<storage, read_write> blockStarts: array<u32>;
var<storage, read_write> counters: Counters;

fn itemCount() -> u32 {
  return blockCounter(status.pairCount + COLOR_BLOCK - 1, 0);
}

fn run(counter: u32) {
  let count = blockCounts[counter];
  if count == 0 { return; }
  blockStarts[counter] = atomicAdd(&counters.colors[counter % BUCKET_COUNT], count);
  blockCounts[counter] = 0;
}
