// One thread per listed pair: notes in its own flags whether a joint keeps its bodies from colliding. Unless `argument` is 1,
// no joint has changed that, and only a new pair is looked up.
// Twin: model/joint-graph.ts

#import "../../common/each-pair.wgsl"
#import "./table.wgsl"

var<storage, read_write> pairs: array<Pair>;

fn runOnPair(index: u32) {
  if argument == 0 && pairs[index].contact != plan.tick { return; }
  let flags = pairs[index].flags;
  if (flags & SENSES) == 0 && isFilteredByJoint(pairs[index].bodyA, pairs[index].bodyB) != ((flags & JOINT_FILTERED) != 0) {
    pairs[index].flags = flags ^ JOINT_FILTERED;
  }
}
