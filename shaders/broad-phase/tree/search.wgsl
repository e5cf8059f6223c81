#import "./node.wgsl"

var<storage, read> nodes: array<Node>;

// The first leaf from `start` on that meets a box and has one of `flags`, or with no flags any; or NONE.
// A search starts at node 0, and goes on from each leaf's `escape`.
fn findLeaf(start: u32, box: vec4f, flags: u32) -> u32 {
  var index = start;
  while index != NONE {
    let node = nodes[index];
    let isMet = boxesOverlap(node.box, box) & (flags == 0 || (node.flags & flags) != 0);
    if isMet && index >= firstLeaf() { break; }
    index = select(node.escape, node.child, isMet);
  }
  return index;
}
