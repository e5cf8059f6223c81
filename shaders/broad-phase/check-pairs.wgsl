// One thread: counts the slots that new pairs have taken, and halts the step if they did not all fit.
// No twin: the CPU engine's lists grow as they fill.

#import "../common/counters.wgsl"
#import "../common/due.wgsl"
#import "./listed-pairs.wgsl"
#import "../common/step.wgsl"

var<storage, read_write> counters: Counters;
var<storage, read_write> status: Status;
var<storage, read_write> listedPairs: ListedPairs;
var<storage, read_write> dueBodies: DueBodies;

@compute @workgroup_size(1)
fn main() {
  if status.haltedAt != 0 { return; }
  let taken = atomicExchange(&counters.takenPairs, 0u);
  let reused = min(taken & 0x7fffffff, counters.freePairs);
  status.pairCount = counters.pairEnd + taken - reused;
  counters.pairEnd = min(status.pairCount & 0x7fffffff, plan.pairCapacity);
  counters.freePairs -= reused;
  status.lostCount = atomicLoad(&counters.lostPairs);
  status.moveCount = atomicLoad(&counters.moves);
  status.strayCount = atomicLoad(&counters.strays);
  atomicStore(&counters.exclusionBatches, 0u);
  dueBodies.count = 0;
  dueBodies.looseCount = 0;
  if status.pairCount > plan.pairCapacity {
    status.haltedAt = plan.tick;
    listedPairs.counts = vec2u();
  }
}
