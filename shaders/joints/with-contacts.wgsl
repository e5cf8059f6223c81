// One thread per joint or contact of one colour. No two of them share a dynamic body. `argument` is a phase plus PHASE_COUNT
// times the colour.
// Twin: solver/solver.ts

#import "../common/each.wgsl"
#import "../solver/colored.wgsl"
#import "./solve-joints.wgsl"

var<storage, read_write> jointOrder: JointOrder;

fn itemCount() -> u32 {
  let color = argument / PHASE_COUNT;
  let joints = atomicLoad(&jointOrder.counts[color]);
  if color >= FIRST_OWN_COLOR { return joints; }
  return joints + status.colors[argument / PHASE_COUNT].count;
}

fn run(item: u32) {
  let color = argument / PHASE_COUNT;
  let joints = atomicLoad(&jointOrder.counts[color]);
  if item < joints {
    runJoint(jointOrder.items[jointOrder.starts[color] + item], argument % PHASE_COUNT);
  } else {
    solveContact(status.colors[argument / PHASE_COUNT].start + item - joints, argument % PHASE_COUNT);
  }
}
