// One thread per pair: marks itself if a joint keeps its bodies from colliding.
// Twin: model/joint-graph.ts

#import "../../broad-phase/pair-list.wgsl"
#import "../../common/each-pair.wgsl"
#import "./table.wgsl"

var<storage, read_write> pairs: array<Pair>;

fn run(index: u32) {
  let flags = pairs[index].flags;
  if (flags & SENSES) == 0 && isFilteredByJoint(pairs[index].bodyA, pairs[index].bodyB) { pairs[index].flags = flags | JOINT_FILTERED; }
}
