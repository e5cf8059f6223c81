// One workgroup: if `argument` is 1, it claims the blocks' runs. Then its first thread publishes where each colour's
// constraints go, and halts the step if the contacts did not all fit. In that case the step has changed nothing that a replay of it reads.
// No twin: the CPU engine's lists grow as they fill.

#import "../broad-phase/listed-pairs.wgsl"
#import "../model/body-states.wgsl"
#import "./blocks.wgsl"

var<storage, read_write> listedPairs: ListedPairs;
var<storage, read_write> status: Status;

fn publish() {
  var total = 0u;
  for (var color = 0u; color <= OVERFLOW; color++) {
    let count = atomicExchange(&counters.colors[color], 0u);
    status.colors[color] = ColorRange(total, count);
    total += count;
  }
  status.constraintCount = total;
  status.waitingCount = atomicExchange(&counters.waiting, 0u);
  status.plainCount = contacts.plainCount;
  status.contactEnd = plan.contactCapacity;
  status.manifoldCount = contacts.plainCount + contacts.seamCount;
  contacts.plainCount = 0;
  contacts.seamCount = 0;
  status.listedPairCount = listedPairs.counts.x + listedPairs.counts.y;
  listedPairs.counts = vec2u();
  if status.manifoldCount > plan.contactCapacity {
    status.haltedAt = plan.tick;
    return;
  }
  status.ranAt = plan.tick;
  setMark(DUE_LENGTHS + atomicXor(&bodyStates[DUE_SIDE].mark, 1u), 0);
  status.contactCount = total + atomicLoad(&counters.dormantContacts);
  status.freedFrom = counters.freePairs;
  counters.freePairs += atomicExchange(&counters.lostPairs, 0u);
}

@compute @workgroup_size(WIDE_GROUP)
fn main(@builtin(local_invocation_index) thread: u32) {
  let isRunning = status.haltedAt == 0;
  for (var index = thread; index < select(0, runCount(), isRunning && argument == 1); index += WIDE_GROUP) { claimRun(index); }
  storageBarrier();
  if isRunning && thread == 0 { publish(); }
}
