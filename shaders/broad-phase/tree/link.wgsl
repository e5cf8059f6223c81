// One thread per sorted key: links leaf i and branch i, each from the keys alone (Karras, 2012).
// Writes only those two nodes and the branch's range.

#import "../../common/each-collider.wgsl"
#import "../radix-sort/item.wgsl"
#import "./node.wgsl"

var<storage, read> sortItems: array<SortItem>;
var<storage, read_write> nodes: array<Node>;
// The first and last leaf under each branch.
var<storage, read_write> branchRanges: array<vec2u>;

// How many leading bits two keys share; -1 past either end. Equal keys are told apart by their places.
fn sharedPrefix(i: i32, j: i32) -> i32 {
  if j < 0 || j >= i32(plan.colliderCount) { return -1; }
  let difference = sortItems[i].key ^ sortItems[j].key;
  let zeros = countLeadingZeros(vec3u(difference, u32(i ^ j)));
  return i32(select(zeros.y, select(32 + zeros.x, 64 + zeros.z, difference.x == 0), difference.y == 0));
}

// The furthest leaf from `start`, in a direction, that shares more than `prefix` bits with it.
fn furthestSharing(start: i32, direction: i32, prefix: i32) -> i32 {
  var stride = 1;
  while sharedPrefix(start, start + direction * stride) > prefix { stride *= 2; }
  var end = start;
  for (stride /= 2; stride > 0; stride /= 2) {
    if sharedPrefix(start, end + direction * stride) > prefix { end += direction * stride; }
  }
  return end;
}

// The largest subtree that starts just after leaf `last`.
fn subtreeAfter(last: i32) -> u32 {
  let next = last + 1;
  if next == i32(plan.colliderCount) { return NONE; }
  let isBranch = sharedPrefix(next, next + 1) > sharedPrefix(next, last);
  return u32(next) + select(firstLeaf(), 0u, isBranch);
}

// The flags of a new node over some leaves: the code of their spaces.
fn flagsOver(first: i32, last: i32) -> u32 {
  return (codeOfBuckets(sortItems[first].key.y >> (KEY_BITS - 32), sortItems[last].key.y >> (KEY_BITS - 32)) << 16) | IS_UNFITTED;
}

fn run(index: u32) {
  let i = i32(index);
  nodes[firstLeaf() + index].child = sortItems[index].collider;
  nodes[firstLeaf() + index].escape = subtreeAfter(i);
  nodes[firstLeaf() + index].flags = flagsOver(i, i);
  if index == firstLeaf() { return; }

  // Branch i has leaf i at one end, and reaches toward the neighbour that is more alike.
  let direction = select(-1, 1, sharedPrefix(i, i + 1) > sharedPrefix(i, i - 1));
  let otherEnd = furthestSharing(i, direction, sharedPrefix(i, i - direction));
  let first = min(i, otherEnd);
  let last = max(i, otherEnd);
  let split = furthestSharing(first, 1, sharedPrefix(first, last));
  nodes[index].child = u32(split) + select(0u, firstLeaf(), split == first);
  nodes[index].escape = subtreeAfter(last);
  nodes[index].flags = flagsOver(first, last);
  branchRanges[index] = vec2u(u32(first), u32(last));
}
