// One thread per due leaf, before the busy part is sorted: if it is in the quiet part and has moved of late, it joins the list
// of those that wait for a place, atomically. Until the sort begins, `sortRanks` is free to hold that list.

#import "../../common/counters.wgsl"
#import "../../common/each-due-leaf.wgsl"
#import "./fitting.wgsl"

var<storage, read> bounds: array<Bounds>;
var<storage, read_write> counters: Counters;
var<storage, read_write> sortRanks: array<u32>;

fn runOnLeaf(leaf: u32, slot: u32) {
  if leaf < 2 * plan.quietCount && (nodes[leaf].flags & IS_DUE) != 0 && plan.tick - bounds[slot].movedAt < STEPS_PER_SORT {
    sortRanks[atomicAdd(&counters.migrants, 1)] = leaf;
  }
}
