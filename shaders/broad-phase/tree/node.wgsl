// The tree is numbered and searched as its CPU twin describes, but that a search starts at node 0 in the quiet part, which
// escapes to the busy one. Each part has whole blocks of leaves. A leaf that has no collider has NONE, or a slot that is yet to be used.

#import "../../common/step.wgsl"
#import "../../model/spaces.wgsl"
#import "../box.wgsl"

// What a search needs to know of a run of leaves.
struct Summary {
  box: vec4f,
  maxRank: u32,
  // Their colliders' NODE_FLAGS, their NEW_ flags, IS_DUE and those of CHANGED.
  flags: u32,
  // The first and last leaf under any of the branches that are numbered as they are.
  span: vec2u,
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

const NO_LEAVES = Summary(EMPTY_BOX, 0, 0, vec2u(NONE, 0));
const ALL_NEW = NEW_BODY | NEW_KIND | NEW_GROUP | NEW_MASKS;

fn isLeaf(node: u32) -> bool {
  return (node & 1) == 1;
}

// The list of blocks lies at the end of `nodes`, since some kernels have no binding left for it. Record i has entry i as its child, and
// as its escape whether block i is listed. Record NONE has the list's length, and what that was before the latest listing.
fn blockRecord(index: u32) -> u32 {
  return 2 * plan.leafCapacity + 2 + index;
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
  return Summary(box, max(a.maxRank, b.maxRank), a.flags | b.flags, vec2u(min(a.span.x, b.span.x), max(a.span.y, b.span.y)));
}
