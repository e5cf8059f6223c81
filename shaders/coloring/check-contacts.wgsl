// One thread: publishes where each colour's constraints go, and halts the step if they would not
// all fit. Up to here the step has changed nothing that a replay of it reads.
// No twin: the CPU engine's lists grow as they fill.

#import "../common/counters.wgsl"
#import "../common/step.wgsl"

var<storage, read_write> counters: Counters;
var<storage, read_write> status: Status;

@compute @workgroup_size(1)
fn main() {
  if status.haltedAt != 0 { return; }
  var total = 0u;
  for (var color = 0u; color <= OVERFLOW; color++) {
    let count = atomicExchange(&counters.colors[color], 0u);
    status.colors[color] = ColorRange(total, count);
    total += count;
  }
  atomicStore(&counters.waiting, 0u);
  if atomicExchange(&counters.isActive, 0u) == 0 { status.idleAt = plan.tick; }
  status.constraintCount = total;
  status.contactCount = total + atomicExchange(&counters.colors[DORMANT_BUCKET], 0u);
  if total > plan.contactCapacity { status.haltedAt = plan.tick; } else { status.ranAt = plan.tick; }
}
