// One thread per body: clears its own colours, bids and count of leftovers. If it is awake it says
// so, atomically and as all others do.
// Twin: coloring/coloring.ts

#import "../common/counters.wgsl"
#import "../common/each.wgsl"
#import "../model/fields.wgsl"
#import "../sleep/alarms.wgsl"

var<storage, read> activities: array<Activity>;
var<storage, read_write> counters: Counters;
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
  if roused(activities[body].island) == AWAKE { atomicStore(&counters.isActive, 1u); }
}
