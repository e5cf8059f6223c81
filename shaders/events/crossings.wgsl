// One thread per leaf: finds what came to a sensor during the step, in a swept tree; see the CPU twin.
// As with pairs, the collider of lower rank searches. Only appends, atomically.

#import "../broad-phase/tree/search.wgsl"
#import "../common/each-collider.wgsl"
#import "../continuous/hulls.wgsl"
#import "../narrow-phase/separation.wgsl"
#import "../model/filter.wgsl"
#import "../solver/detours.wgsl"
#import "./append.wgsl"

// A collider's delta position at one of the turns of `turner`, or past the last at the step's end.
fn shiftAt(path: Path, turner: u32, turn: u32) -> vec3f {
  let whole = motions[path.collider.body].deltaPosition;
  if turn == turnCountOf(turner) { return whole; }
  return select(detours[turner].turns[turn].time * whole, detours[turner].turns[turn].deltaPosition, path.collider.body == turner);
}

// The same collider's path back from that turn to the one before, or to the step's start.
fn legOf(path: Path, turner: u32, turn: u32) -> Path {
  var leg = path;
  leg.deltaPosition = -shiftAt(path, turner, turn);
  if turn > 0 { leg.deltaPosition += shiftAt(path, turner, turn - 1); }
  return leg;
}

// MISSED, WENT_THROUGH or CAME_IN.
fn crossing(ownPath: Path, otherPath: Path) -> u32 {
  let slop = SLOP * plan.unit;
  var own = ownPath;
  var other = otherPath;
  for (var end = 0u; end < 2; end++) {
    let time = f32(1 - end);
    if separationOf(hullAt(own, time), hullAt(other, time)).gap < slop { return select(u32(CAME_IN), u32(MISSED), end == 0); }
  }
  let isOwn = turnCountOf(own.collider.body) > 0 && (turnCountOf(other.collider.body) == 0 || (own.collider.flags & SENSOR) == 0);
  let turner = select(other.collider.body, own.collider.body, isOwn);
  for (var turn = turnCountOf(turner); turn != NONE; turn--) {
    own = legOf(own, turner, turn);
    other = legOf(other, turner, turn);
    var time = 0.0;
    for (var advance = 0u; advance < MAX_ADVANCES; advance++) {
      let separation = separationOf(hullAt(own, time), hullAt(other, time));
      if separation.gap < slop / 2.0 { return WENT_THROUGH; }
      let closing = closingOf(own, other, separation.normal, time);
      if closing * (1.0 - time) <= separation.gap { break; }
      time += separation.gap / closing;
    }
    own = movedOn(own);
    other = movedOn(other);
  }
  return MISSED;
}

fn run(item: u32) {
  let leaf = nodeAt(firstLeaf() + item);
  let frame = poses[colliders[leaf.child].body];
  let bucket = bucketOf(colliders[leaf.child].space);
  var index = 0u;
  while index != NONE {
    let node = nodeAt(index);
    let flags = node.flags | leaf.flags;
    let isMet = boxesOverlap(node.box, leaf.box) & (node.maxRank > leaf.maxRank) & mayMeetNode(node, bucket)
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
