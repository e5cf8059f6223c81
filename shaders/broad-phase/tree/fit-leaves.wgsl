// One thread per leaf: copies its collider's bounds to its own node and its own entry of level 0.
// Of the node before it reads only the collider, which no thread writes.

#import "../../common/each-collider.wgsl"
#import "../../model/filter.wgsl"
#import "./node.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> bounds: array<Bounds>;
var<storage, read_write> nodes: array<Node>;
var<storage, read_write> pyramid: array<Summary>;

fn run(index: u32) {
  let leaf = firstLeaf() + index;
  let slot = nodes[leaf].child;
  let own = colliders[slot];
  let differences = differencesOf(own, colliders[nodes[leaf - min(index, 1)].child]);
  let flags = (own.flags & NODE_FLAGS) | differences | select(0u, BOX_MOVED, bounds[slot].movedAt == plan.tick);
  let summary = Summary(bounds[slot].box, own.rank, flags);
  pyramid[index] = summary;
  nodes[leaf].box = summary.box;
  nodes[leaf].maxRank = summary.maxRank;
  nodes[leaf].flags = withFlags(nodes[leaf].flags, summary.flags);
}
