// One thread per listed leaf: finds what came to a sensor during the step, in a swept tree; see the CPU twin.
// As with pairs, the collider of lower rank searches. Only appends, atomically.

#import "../broad-phase/tree/search.wgsl"
#import "../common/each-leaf.wgsl"
#import "../common/shrink.wgsl"
#import "../model/filter.wgsl"
#import "./append.wgsl"
#import "./encounter.wgsl"

const LEAVES = PAIR_LIST;

// MISSED, WENT_THROUGH or CAME_IN.
fn crossing(own: Path, other: Path) -> u32 {
  let slop = SLOP * unitOfBoth(colliders[own.slot].flags, colliders[other.slot].flags);
  for (var end = 0u; end < 2; end++) {
    let time = f32(1 - end);
    if separationOf(hullAt(own, time), hullAt(other, time)).gap < slop { return select(u32(CAME_IN), u32(MISSED), end == 0); }
  }
  return select(u32(MISSED), u32(WENT_THROUGH), haveMet(own, other));
}

fn runOnLeaf(ownLeaf: u32, slot: u32) {
  let leaf = nodeAt(ownLeaf);
  let frame = poses[colliders[slot].body];
  let bucket = bucketOf(colliders[slot].space);
  var index = 0u;
  while index != NONE {
    let node = nodeAt(index);
    let flags = node.flags | leaf.flags;
    let isMet = boxesOverlap(node.box, leaf.box) & (node.maxRank > leaf.maxRank) & mayMeetNode(node, bucket)
      & ((flags & (SENSOR | MOVES | REPORTS)) == (SENSOR | MOVES | REPORTS));
    if !(isMet && isLeaf(index)) {
      index = select(node.escape, node.child, isMet);
      continue;
    }
    let exclusion = exclusionOf(slot, node.child);
    index = nodeAfter(index, exclusion);
    if exclusion != 0 { continue; }
    let found = crossing(pathOf(slot, frame, -1.0), pathOf(node.child, frame, -1.0));
    var report = bareReport(CROSSED, node.child, slot);
    report.flags = SENSES | select(0u, TOUCHING, found == CAME_IN);
    if found != MISSED { append(report); }
  }
}
