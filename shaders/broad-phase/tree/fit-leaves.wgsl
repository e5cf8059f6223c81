// One thread per due leaf: copies its collider's bounds to its own node, unless that is up to date. Counts moves atomically.
// Of the node before it reads only the collider, which no thread writes. `argument` is 1 for a query, after which a leaf is still due.

#import "../../common/counters.wgsl"
#import "../../common/each-due-leaf.wgsl"
#import "../../model/filter.wgsl"
#import "../../sleep/halo.wgsl"
#import "./fitting.wgsl"

var<storage, read> bounds: array<Bounds>;
var<storage, read_write> counters: Counters;

fn runOnLeaf(leaf: u32, slot: u32) {
  let former = nodes[leaf].flags;
  let hasMoved = bounds[slot].movedAt == plan.tick;
  if hasMoved {
    atomicAdd(&counters.moves, 1u);
    if plan.listsAll == 0 && leaf < 2 * plan.quietCount { atomicAdd(&counters.strays, 1u); }
  }
  var flags = former & ~u32(CHANGED | IS_DUE);
  if plan.hasEdits != 0 || (former & IS_UNFITTED) != 0 {
    let before = select(nodes[max(leaf, 2) - 2].child, NONE, leaf == 1 || leaf == 2 * plan.quietCount + 1);
    flags = withFlags(former, (colliders[slot].flags & NODE_FLAGS) | select(ALL_NEW, differencesOf(slot, min(before, plan.colliderCount - 1)), before < plan.colliderCount));
    nodes[leaf].maxRank = colliders[slot].rank;
  }
  flags |= select(0u, BOX_MOVED, hasMoved);
  // A step that lists all needs no more, and leaves the next to find which are due.
  var isDue = plan.listsAll != 0 || (argument == 1 && (former & IS_DUE) != 0);
  if plan.listsAll == 0 || markOf(HAS_FROZEN) != 0 {
    let island = activities[colliders[slot].body].island;
    flags |= haloOf(slot, island);
    isDue |= island == AWAKE;
  }
  if isDue || (flags & CHANGED) != 0 { flags |= IS_DUE; }
  if hasMoved || (former & CHANGED) != 0 { nodes[leaf].box = bounds[slot].box; }
  if flags != former { nodes[leaf].flags = flags; }
}
