// One thread per listed leaf: if its body is FROZEN, searches the tree for a collider that thaws it. Writes only wake flags.

#import "../broad-phase/tree/search.wgsl"
#import "../common/each-leaf.wgsl"
#import "./wake-flags.wgsl"

var<storage, read> colliders: array<Collider>;

fn runOnLeaf(leaf: u32, slot: u32) {
  if markOf(HAS_FROZEN) != 0 && isFrozen(colliders[slot].body) {
    let space = colliders[slot].space;
    let near = grown(nodeAt(leaf).box, NEAR_SIZES * colliders[slot].size);
    let far = grown(nodeAt(leaf).box, FAR_SIZES * colliders[slot].size);
    var index = 0u;
    while index != NONE {
      let node = nodeAt(index);
      let isMet = ((node.flags & (THAWS_NEAR | THAWS_FAR)) != 0) & mayMeetNode(node, bucketOf(space))
        & boxesOverlap(node.box, select(near, far, (node.flags & THAWS_FAR) != 0));
      if isMet && isLeaf(index) && (min(space, colliders[node.child].space) == 0 || space == colliders[node.child].space) {
        thawInStep(colliders[slot].body);
        break;
      }
      index = select(node.escape, node.child, isMet & !isLeaf(index));
    }
  }
}
