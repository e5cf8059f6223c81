// One thread: publishes the step's reports if they all fitted. If not, it takes them back and halts the world.
// No twin: the CPU engine's lists grow as they fill.

#import "../solver/awake.wgsl"
#import "./reports.wgsl"

var<storage, read> awake: Awake;
var<storage, read_write> status: Status;

@compute @workgroup_size(1)
fn main() {
  if status.haltedAt != 0 { return; }
  status.awakeCount = awake.count;
  if awake.count == 0 { status.idleAt = plan.tick; }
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
