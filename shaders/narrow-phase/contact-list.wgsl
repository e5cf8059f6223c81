// Counts through the list of contacts, from both its ends.

#import "../common/status.wgsl"
#import "./contact.wgsl"

// If they did not all fit, the step is about to halt, and none counts.
fn countIfWhole(count: u32, plainCount: u32, seamCount: u32) -> u32 {
  return select(0u, count, plainCount + seamCount <= plan.contactCapacity);
}

fn contactIndexOf(item: u32, plainCount: u32) -> u32 {
  return select(plan.contactCapacity - 1 - (item - plainCount), item, item < plainCount);
}

// The same after the second checkpoint. The list may have grown before the reports are made again.
fn entryIndexOf(item: u32) -> u32 {
  return select(status.contactEnd - 1 - (item - status.plainCount), item, item < status.plainCount);
}
