// One thread per sorted key: links leaf i and branch i, each from the keys alone (Karras, 2012).
// Writes only those two nodes, the branch's range and the collider's leaf. After a whole sort, the first also empties the busy part.

#import "../../common/counters.wgsl"
#import "../../common/each.wgsl"
#import "../radix-sort/item.wgsl"
#import "./node.wgsl"

var<storage, read> sortItems: array<SortItem>;
var<storage, read_write> nodes: array<Node>;
var<storage, read_write> bounds: array<Bounds>;
var<storage, read_write> counters: Counters;
var<storage, read_write> branchRanges: array<vec2u>;

// How many leading bits two keys share; -1 past either end. Equal keys are told apart by their places.
fn sharedPrefix(i: i32, j: i32) -> i32 {
  if j < 0 || j >= i32(plan.sortCount) { return -1; }
  let difference = vec2u(sortItems[i].low ^ sortItems[j].low, sortItems[i].high ^ sortItems[j].high);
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

// The leaves before those that are sorted.
fn partStart() -> u32 {
  return plan.leafCount - plan.sortCount;
}

// The largest subtree that starts just after leaf `last`.
fn subtreeAfter(last: i32) -> u32 {
  let next = last + 1;
  if next == i32(plan.sortCount) && partStart() != 0 { return NONE; }
  let isBranch = next == i32(plan.sortCount) || sharedPrefix(next, next + 1) > sharedPrefix(next, last);
  return 2 * (partStart() + u32(next)) + u32(!isBranch);
}

// The flags of a new node over some leaves: the code of their spaces.
fn flagsOver(first: i32, last: i32) -> u32 {
  return (codeOfBuckets(sortItems[first].high >> (KEY_BITS - 32), sortItems[last].high >> (KEY_BITS - 32)) << 16) | IS_UNFITTED;
}

fn itemCount() -> u32 {
  return plan.sortCount;
}

fn run(index: u32) {
  let i = i32(index);
  let own = partStart() + index;
  let slot = sortItems[index].collider;
  nodes[2 * own + 1] = Node(EMPTY_BOX, 0, (flagsOver(i, i) & ~select(u32(IS_UNFITTED), 0u, slot < plan.colliderCount)) | ALL_NEW, slot, subtreeAfter(i));
  if slot != NONE { bounds[slot].leaf = own; }
  if index == 0 {
    atomicStore(&counters.migrants, 0);
    if own == 0 { nodes[2 * plan.sortCount] = Node(EMPTY_BOX, 0, 0, NONE, NONE); }
  }
  if index == plan.sortCount - 1 {
    branchRanges[own] = vec2u(own);
    return;
  }

  // Branch i has leaf i at one end, and reaches toward the neighbour that is more alike.
  let direction = select(-1, 1, sharedPrefix(i, i + 1) > sharedPrefix(i, i - 1));
  let otherEnd = furthestSharing(i, direction, sharedPrefix(i, i - direction));
  let first = min(i, otherEnd);
  let last = max(i, otherEnd);
  let split = furthestSharing(first, 1, sharedPrefix(first, last));
  nodes[2 * own] = Node(EMPTY_BOX, 0, flagsOver(first, last), 2 * (partStart() + u32(split)) + u32(split == first), subtreeAfter(last));
  branchRanges[own] = partStart() + vec2u(u32(first), u32(last));
}
