// One thread: publishes the step's reports if they all fitted. If not, it takes them back and halts the world.
// No twin: the CPU engine's lists grow as they fill.

#import "../broad-phase/tree/listed.wgsl"
#import "../broad-phase/tree/search.wgsl"
#import "../model/body-states.wgsl"
#import "../common/due.wgsl"
#import "./reports.wgsl"

var<storage, read_write> status: Status;

@compute @workgroup_size(1)
fn main() {
  if status.haltedAt != 0 { return; }
  status.listedLeafCount = max(listedLeafCount(FIT_LIST), listedLeafCount(PAIR_LIST));
  status.dueCount = dueBodies.count;
  if dueBodies.count == 0 && markOf(MAY_REST) == 0 { status.idleAt = plan.tick; }
  status.listedCount = atomicExchange(&listed.count, 0u);
  status.reportsWanted = atomicLoad(&reportRing.count);
  if status.reportsWanted - plan.reportsRead <= plan.reportCapacity && status.listedCount <= plan.listedCapacity {
    status.reportCount = status.reportsWanted;
    return;
  }
  atomicStore(&reportRing.count, status.reportCount);
  status.haltedAt = plan.tick;
  status.lacksReports = 1;
}
