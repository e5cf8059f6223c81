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

// The lists of blocks lie at the end of `nodes`, since some kernels have no binding left for them. A list's record i has entry i as its
// child, and as its escape the plan's stamp if block i is listed. Record NONE has the list's length, and what that was before the latest marking.
fn blockRecord(list: u32, index: u32) -> u32 {
  return 2 * plan.leafCapacity + 1 + LIST_COUNT * (index + 1) + list;
}

// A node's flags, with those of a new summary.
fn withFlags(former: u32, flags: u32) -> u32 {
  return (former & 0xffff0000) | (flags & 0xffff);
}

fn mayMeetNode(node: Node, bucket: u32) -> bool {
  return mayMeetBucket(node.flags >> 16, bucket);
}

// The box in which something with these flags must lie, to thaw what has this box and size.
fn thawingBox(box: vec4f, size: f32, flags: u32) -> vec4f {
  let halo = flags & THAWS_DEEP;
  let reach = size * select(vec2f(select(select(0.0, NEAR_SIZES, halo != 0), FAR_SIZES, halo == THAWS_FAR)), plan.deepSizes, halo == THAWS_DEEP);
  return vec4f(box.xy - reach, box.zw + reach);
}

fn merge(a: Summary, b: Summary) -> Summary {
  let box = vec4f(min(a.box.xy, b.box.xy), max(a.box.zw, b.box.zw));
  let flags = ((a.flags | b.flags) & ~u32(THAWS_DEEP)) | max(a.flags & THAWS_DEEP, b.flags & THAWS_DEEP);
  return Summary(box, max(a.maxRank, b.maxRank), flags, vec2u(min(a.span.x, b.span.x), max(a.span.y, b.span.y)));
}
