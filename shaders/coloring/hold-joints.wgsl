// One thread per joint: marks its colour on its dynamic bodies, atomically, for contacts to keep off.
// Twin: coloring/coloring.ts

#import "../common/each-joint.wgsl"
#import "../joints/graph.wgsl"
#import "./masks.wgsl"

var<storage, read> activities: array<Activity>;
var<storage, read> properties: array<BodyProperties>;
var<storage, read_write> colorMasks: array<atomic<u32>>;

fn run(slot: u32) {
  if !isWhole(slot) || joints[slot].color >= SHARED_COLOR_COUNT { return; }
  let bodies = bodiesOf(slot);
  let bits = ((1u << COLOR_COUNT) | (1u << JOINT_MASK_SHIFT)) << joints[slot].color;
  for (var i = 0u; i < select(2u, 4u, joints[slot].jointType == GEAR_JOINT); i++) {
    if properties[bodies[i]].bodyType == DYNAMIC { atomicOr(&colorMasks[bodies[i]], bits); }
  }
}
