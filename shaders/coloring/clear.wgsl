// One thread per body: clears its own colours, bids and count of leftovers.

#import "../common/each.wgsl"

var<storage, read_write> colorMasks: array<u32>;
var<storage, read_write> bids: array<vec2u>;
var<storage, read_write> leftoverCounts: array<u32>;

fn itemCount() -> u32 {
  return plan.bodyCount;
}

fn run(body: u32) {
  colorMasks[body] = 0;
  bids[body] = vec2u();
  leftoverCounts[body] = 0;
}
