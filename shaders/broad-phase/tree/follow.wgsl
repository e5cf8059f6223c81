// One thread per due leaf, for a query. Pairs follow the bounds and snapshots hold them, so a query may not move them.
// A leaf whose collider has left its bounds gets a box of its own, and is marked to be fitted again. Writes only its own node.

#import "../../common/each-due-leaf.wgsl"
#import "../enclose.wgsl"
#import "./fitting.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read> activities: array<Activity>;
var<storage, read> bounds: array<Bounds>;

fn runOnLeaf(leaf: u32, slot: u32) {
  let body = colliders[slot].body;
  var box = EMPTY_BOX;
  var isFitted = isEmpty(bounds[slot].box);
  if !isAbsent(slot, activities[body].island) {
    box = enclose(slot, poses[body], Course());
    isFitted = boxHolds(bounds[slot].box, box);
  }
  if !isFitted {
    nodes[leaf].box = box;
    nodes[leaf].flags |= IS_UNFITTED | IS_DUE;
  }
}
