// One thread per leaf: copies its collider's bounds to its own node, unless that is up to date. Counts moves atomically.
// Of the node before it reads only the collider, which no thread writes.
// `argument` is 1 for a query. Pairs follow the bounds and snapshots hold them, so a query may not move them.
// A leaf whose collider has left its bounds then gets a box of its own, and is marked to be fitted again.

#import "../../common/counters.wgsl"
#import "../../common/each-collider.wgsl"
#import "../../model/filter.wgsl"
#import "../enclose.wgsl"
#import "./node.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read> activities: array<Activity>;
var<storage, read> bounds: array<Bounds>;
var<storage, read_write> nodes: array<Node>;
var<storage, read_write> counters: Counters;

fn followCollider(leaf: u32, slot: u32) {
  let collider = colliders[slot];
  var box = EMPTY_BOX;
  var isFitted = bounds[slot].box.x > bounds[slot].box.z;
  if !isAbsent(collider, activities[collider.body].island) {
    box = enclose(collider, poses[collider.body], Course());
    isFitted = boxHolds(bounds[slot].box, box);
  }
  if !isFitted {
    nodes[leaf].box = box;
    nodes[leaf].flags |= IS_UNFITTED;
  }
}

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
  if argument == 1 { followCollider(leaf, slot); }
}
