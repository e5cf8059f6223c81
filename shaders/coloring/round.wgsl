// One thread per waiting contact: takes its part in round `argument`.
// Twin: coloring/coloring.ts

#import "../common/each.wgsl"
#import "./bidding.wgsl"

fn itemCount() -> u32 {
  return atomicLoad(&counters.waiting);
}

fn run(item: u32) {
  takePart(item, argument);
}
