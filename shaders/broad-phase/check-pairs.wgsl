// One thread: publishes the number of pairs, and halts the step if they did not all fit.
// No twin: the CPU engine's lists grow as they fill.

#import "../common/counters.wgsl"
#import "../common/step.wgsl"

var<storage, read_write> counters: Counters;
var<storage, read_write> status: Status;

@compute @workgroup_size(1)
fn main() {
  if status.haltedAt != 0 { return; }
  status.pairCount = atomicExchange(&counters.pairs, 0u);
  atomicStore(&counters.exclusionBatches, 0u);
  if status.pairCount > plan.pairCapacity { status.haltedAt = plan.tick; }
}
