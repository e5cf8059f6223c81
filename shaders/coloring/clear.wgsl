// One thread per body: clears its own colours, bids and count of overflow constraints. If it is awake it says
// so, atomically and as all others do.
// Twin: coloring/coloring.ts

#import "../common/counters.wgsl"
#import "../common/each-body.wgsl"
#import "../model/fields.wgsl"
#import "../sleep/wake-flags.wgsl"
#import "../solver/overflow.wgsl"

var<storage, read> activities: array<Activity>;
var<storage, read_write> counters: Counters;
var<storage, read_write> colorMasks: array<u32>;
var<storage, read_write> bids: array<vec2u>;

fn run(body: u32) {
  colorMasks[body] = 0;
  bids[body] = vec2u();
  atomicStore(&overflow[body], 0u);
  if woken(activities[body].island) == AWAKE { atomicStore(&counters.isActive, 1u); }
}
