// One thread per listed leaf: if its body is FROZEN, searches the tree for a collider that thaws it. Writes only wake flags.

#import "../broad-phase/tree/search.wgsl"
#import "../common/each-leaf.wgsl"
#import "./wake-flags.wgsl"

var<storage, read> colliders: array<Collider>;

const LEAVES = THAW_LIST;

fn runOnLeaf(leaf: u32, slot: u32) {
  if markOf(HAS_FROZEN) != 0 && isFrozen(colliders[slot].body) {
    let space = colliders[slot].space;
    let box = nodeAt(leaf).box;
    let size = colliders[slot].size;
    var index = 0u;
    while index != NONE {
      let node = nodeAt(index);
      let isMet = ((node.flags & THAWS_DEEP) != 0) & mayMeetNode(node, bucketOf(space))
        & boxesOverlap(node.box, thawingBox(box, size, node.flags));
      if isMet && isLeaf(index) && (min(space, colliders[node.child].space) == 0 || space == colliders[node.child].space) {
        thawInStep(colliders[slot].body);
        break;
      }
      index = select(node.escape, node.child, isMet & !isLeaf(index));
    }
  }
}
