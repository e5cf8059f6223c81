// The tree is numbered and searched as its CPU twin describes.

#import "../../common/step.wgsl"
#import "../../model/spaces.wgsl"
#import "../box.wgsl"

// What a search needs to know of a run of leaves.
struct Summary {
  box: vec4f,
  maxRank: u32,
  // Their colliders' NODE_FLAGS, their NEW_ flags, and those of CHANGED.
  flags: u32,
}

struct Node {
  box: vec4f,
  maxRank: u32,
  // Its summary's in the low half, and the code of its spaces in the high.
  flags: u32,
  // A branch's left child, or a leaf's collider.
  child: u32,
  // The node that follows this one's subtree, or NONE.
  escape: u32,
}

const NO_LEAVES = Summary(EMPTY_BOX, 0, 0);

fn firstLeaf() -> u32 {
  return plan.colliderCount - 1;
}

// A node's flags, with those of a new summary.
fn withFlags(former: u32, flags: u32) -> u32 {
  return (former & 0xffff0000) | (flags & 0xffff);
}

fn mayMeetNode(node: Node, bucket: u32) -> bool {
  return mayMeetBucket(node.flags >> 16, bucket);
}

fn merge(a: Summary, b: Summary) -> Summary {
  let box = vec4f(min(a.box.xy, b.box.xy), max(a.box.zw, b.box.zw));
  return Summary(box, max(a.maxRank, b.maxRank), a.flags | b.flags);
}
