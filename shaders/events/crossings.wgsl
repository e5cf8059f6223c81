// One thread per leaf: finds what came to a sensor during the step, in a swept tree; see the CPU twin.
// As with pairs, the collider of lower rank searches. Only appends, atomically.

#import "../broad-phase/tree/search.wgsl"
#import "../common/each-collider.wgsl"
#import "../continuous/path.wgsl"
#import "../narrow-phase/separation.wgsl"
#import "../model/filter.wgsl"
#import "./append.wgsl"

// MISSED, WENT_THROUGH or CAME_IN.
fn crossing(own: Path, other: Path) -> u32 {
  let slop = SLOP * plan.unit;
  if separationOf(hullAt(own, 1.0), hullAt(other, 1.0)).gap < slop { return MISSED; }
  var time = 0.0;
  for (var advance = 0u; advance < MAX_ADVANCES; advance++) {
    let separation = separationOf(hullAt(own, time), hullAt(other, time));
    if advance == 0 && separation.gap < slop { return CAME_IN; }
    if separation.gap < slop / 2.0 { return WENT_THROUGH; }
    let closing = closingOf(own, other, separation.normal);
    if closing * (1.0 - time) <= separation.gap { break; }
    time += separation.gap / closing;
  }
  return MISSED;
}

fn run(item: u32) {
  let leaf = nodeAt(firstLeaf() + item);
  let frame = poses[colliders[leaf.child].body];
  var index = 0u;
  while index != NONE {
    let node = nodeAt(index);
    let flags = node.flags | leaf.flags;
    let isMet = boxesOverlap(node.box, leaf.box) & (node.maxRank > leaf.maxRank)
      & ((flags & (SENSOR | MOVES | REPORTS)) == (SENSOR | MOVES | REPORTS));
    let isLeaf = index >= firstLeaf();
    if !(isMet && isLeaf) {
      index = select(node.escape, node.child, isMet);
      continue;
    }
    let exclusion = exclusionOf(colliders[leaf.child], colliders[node.child]);
    index = nodeAfter(index, exclusion);
    if exclusion != 0 { continue; }
    let found = crossing(pathOf(leaf.child, frame, -1.0), pathOf(node.child, frame, -1.0));
    var report = bareReport(CROSSED, node.child, leaf.child);
    report.flags = SENSES | select(0u, TOUCHING, found == CAME_IN);
    if found != MISSED { append(report); }
  }
}
