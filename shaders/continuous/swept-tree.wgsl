// One thread per leaf: like fit-leaves, but with a box around its collider's path in this step.
// `argument` is 1 once the bodies have moved. Writes only its own node and its own entry of level 0.

#import "../broad-phase/tree/node.wgsl"
#import "../common/each-collider.wgsl"
#import "./path.wgsl"

var<storage, read> bounds: array<Bounds>;
var<storage, read_write> nodes: array<Node>;
var<storage, read_write> pyramid: array<Summary>;

fn run(index: u32) {
  let leaf = firstLeaf() + index;
  let slot = nodes[leaf].child;
  var summary = Summary(bounds[slot].box, colliders[slot].rank, nodes[leaf].flags & ~u32(MOVES));
  if isMoving(slot) {
    let frame = poses[colliders[slot].body];
    let path = pathOf(slot, frame, 1.0 - 2.0 * f32(argument));
    summary.box = sweptBox(path, frame, path.collider.outerRadius + path.collider.radius + SLOP * plan.unit);
    summary.flags |= MOVES;
  }
  pyramid[index] = summary;
  nodes[leaf].box = summary.box;
  nodes[leaf].flags = summary.flags;
}
