// Counts through the list of contacts from both its ends, before the second checkpoint.

#import "./contact-list.wgsl"

// If they did not all fit, the step is about to halt, and none counts.
fn countIfWhole(count: u32, plainCount: u32, seamCount: u32) -> u32 {
  return select(0u, count, plainCount + seamCount <= plan.contactCapacity);
}

fn contactIndexOf(item: u32, plainCount: u32) -> u32 {
  return select(plan.contactCapacity - 1 - (item - plainCount), item, item < plainCount);
}
