// One thread per joint: empties its own bucket.
// Twin: model/joint-graph.ts

#import "../../common/each-joint.wgsl"
#import "./table.wgsl"

fn run(slot: u32) {
  atomicStore(&jointFilter[slot].first, 0u);
}
