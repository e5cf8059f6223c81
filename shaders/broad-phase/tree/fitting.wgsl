// `nodes` for the kernels that write them.

#import "./listed.wgsl"

var<storage, read_write> nodes: array<Node>;

fn nodeAt(index: u32) -> Node {
  return nodes[index];
}
