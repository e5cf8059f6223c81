// One thread per leaf: copies its collider's bounds to its own node, unless that is up to date. Counts moves atomically.
// Of the node before it reads only the collider, which no thread writes.

#import "../../common/counters.wgsl"
#import "../../common/each-collider.wgsl"
#import "../../model/filter.wgsl"
#import "./node.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> bounds: array<Bounds>;
var<storage, read_write> nodes: array<Node>;
var<storage, read_write> counters: Counters;

fn run(index: u32) {
  let leaf = firstLeaf() + index;
  let slot = nodes[leaf].child;
  let former = nodes[leaf].flags;
  let hasMoved = bounds[slot].movedAt == plan.tick;
  if hasMoved { atomicAdd(&counters.moves, 1u); }
  if hasMoved || plan.hasEdits != 0 || (former & CHANGED) != 0 {
    var flags = former & ~u32(CHANGED);
    if plan.hasEdits != 0 || (former & IS_UNFITTED) != 0 {
      let own = colliders[slot];
      flags = (own.flags & NODE_FLAGS) | differencesOf(own, colliders[nodes[leaf - min(index, 1)].child]);
      nodes[leaf].maxRank = own.rank;
    }
    nodes[leaf].box = bounds[slot].box;
    nodes[leaf].flags = withFlags(former, flags | select(0u, BOX_MOVED, hasMoved));
  }
}
