#import "../common/counters.wgsl"
#import "../narrow-phase/found.wgsl"
#import "./masks.wgsl"

var<storage, read_write> contacts: Contacts;
var<storage, read_write> blockCounts: array<vec4u>;
var<storage, read_write> blockStarts: array<vec4u>;
var<storage, read_write> counters: Counters;

fn runCount() -> u32 {
  return countIfWhole(runOf(contacts.plainCount + contacts.seamCount + COLOR_BLOCK - 1, 0), contacts.plainCount, contacts.seamCount);
}

// Atomically claims a run of a colour's constraints for a block. Writes its own starts, and clears its own counts for the next step.
fn claimRun(index: u32) {
  let counts = blockCounts[index];
  let before = vec4u(0, counts.x, counts.x + counts.y, counts.x + counts.y + counts.z);
  if before.w + counts.w != 0 {
    blockStarts[index] = before + atomicAdd(&counters.colors[index % (OVERFLOW + 1)], before.w + counts.w);
    blockCounts[index] = vec4u();
  }
}
