// One workgroup: every round in turn.
// Twin: coloring/coloring.ts

#import "../common/in-turn.wgsl"
#import "./bidding.wgsl"

@compute @workgroup_size(WIDE_GROUP)
fn main(@builtin(local_invocation_index) thread: u32) {
  let count = unlessHalted(atomicLoad(&counters.waiting));
  for (var roundNumber = 0u; roundNumber <= plan.colorRounds; roundNumber++) {
    for (var item = thread; item < count; item += WIDE_GROUP) { takePart(item, roundNumber); }
    storageBarrier();
  }
}
