#import "./node.wgsl"

// A node as two vectors, which load faster than its five members.
struct StoredNode {
  box: vec4f,
  rest: vec4u,
}

var<storage, read> nodes: array<StoredNode>;

fn nodeAt(index: u32) -> Node {
  let stored = nodes[index];
  return Node(stored.box, stored.rest.x, stored.rest.y, stored.rest.z, stored.rest.w);
}

fn colliderAt(leaf: u32) -> u32 {
  return nodes[leaf].rest.z;
}

fn escapeOf(index: u32) -> u32 {
  return nodes[index].rest.w;
}

// The first leaf from `start` on that meets a box and has one of `flags`, or with no flags any; or NONE.
// A search starts at node 0, and goes on from `nodeAfter` each leaf. It passes over the spaces that `bucket` cannot meet.
fn findLeaf(start: u32, box: vec4f, flags: u32, bucket: u32) -> u32 {
  var index = start;
  // A browser's compiler guards a loop that is not counted against running for ever, at more cost than the count.
  for (var visit = 0u; visit < NONE; visit++) {
    if index == NONE { break; }
    let node = nodeAt(index);
    let isMet = boxesOverlap(node.box, box) & (flags == 0 || (node.flags & flags) != 0) & mayMeetNode(node, bucket);
    if isMet && isLeaf(index) { break; }
    index = select(node.escape, node.child, isMet);
  }
  return index;
}

// Where a search goes on after a leaf. With an `exclusion`, it passes over the leaves that are excluded for the same reason.
fn nodeAfter(leaf: u32, exclusion: u32) -> u32 {
  var index = escapeOf(leaf);
  while index != NONE && exclusion != 0 {
    let rest = nodes[index].rest;
    let differs = (rest.y & exclusion) != 0;
    if differs && isLeaf(index) { break; }
    index = select(rest.w, rest.z, differs);
  }
  return index;
}
