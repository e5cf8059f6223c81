// The frame of a kernel with one thread per joint or contact of colour `argument`. No two of them share
// a dynamic body. The kernel defines PHASE.

#import "../../common/each.wgsl"
#import "../../solver/colored.wgsl"
#import "../solve-joints.wgsl"

var<storage, read_write> jointOrder: JointOrder;

fn itemCount() -> u32 {
  let joints = atomicLoad(&jointOrder.counts[argument]);
  if argument >= FIRST_OWN_COLOR { return joints; }
  return joints + status.colors[argument].count;
}

fn run(item: u32) {
  let joints = atomicLoad(&jointOrder.counts[argument]);
  if item < joints {
    runJoint(jointOrder.items[jointOrder.starts[argument] + item], PHASE);
  } else {
    solveContact(status.colors[argument].start + item - joints);
  }
}
