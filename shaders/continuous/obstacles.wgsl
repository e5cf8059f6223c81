// The colliders that lie along a path, and could stop it; see the CPU twin.

#import "../broad-phase/tree/search.wgsl"
#import "../common/afresh.wgsl"
#import "../common/shrink.wgsl"
#import "../model/filter.wgsl"
#import "./impact.wgsl"

// From the node `start` on, the first leaf in the box that has one of `flags` and is solid to `own`; or NONE.
fn findObstacle(start: u32, own: u32, box: vec4f, flags: u32) -> u32 {
  let bucket = bucketOf(colliders[own].space);
  var leaf = start;
  loop {
    leaf = findLeaf(leaf, box, flags, bucket);
    if leaf == NONE { break; }
    let other = colliderAt(leaf);
    let exclusion = select(exclusionOf(afresh(own, 7), other), NEW_KIND, (colliders[other].flags & SENSOR) != 0);
    if exclusion == 0 { break; }
    leaf = nodeAfter(leaf, exclusion);
  }
  return leaf;
}

fn pathAfresh(path: Path, stage: u32) -> Path {
  var same = path;
  same.slot = afresh(path.slot, stage);
  return same;
}

// A static collider, about the origin of the body of the one in `slot`.
fn obstacleAt(slot: u32, obstacle: u32, stage: u32) -> Path {
  var path = pathOf(afresh(obstacle, stage), poses[colliders[afresh(slot, stage)].body], 0.0);
  path.deltaPosition = vec3f();
  return path;
}

fn isSwept(own: Path) -> bool {
  return length(own.deltaPosition.xy) + swingOf(own) > FAST_SHARE * colliders[own.slot].innerRadius;
}

// A static shape that can stop `own` comes this near to the path of its centroid, m.
fn stoppingReachOf(own: Path) -> f32 {
  let collider = &colliders[own.slot];
  return select(SINK_SHARE * (*collider).innerRadius, (*collider).outerRadius + (*collider).radius, isSwept(own)) + MIN_SINK * unitOf((*collider).flags);
}

// The share of its path that `own` may take for one static shape.
fn sweepStatic(own: Path, other: Path, isLeg: bool) -> f32 {
  var time = 1.0;
  if isSwept(own) { time = sweepShape(own, other, isLeg); }
  if time != PASSES { time = sweepCentroid(pathAfresh(own, 9), pathAfresh(other, 9), time); }
  return min(time, 1.0);
}

// Raises a body's loss atomically, so the earliest stop counts whatever the order.
fn stopAt(body: u32, time: f32) {
  atomicMax(&bodyStates[body].loss, bitcast<u32>(1.0 - time));
  setMark(STOPPED_AT, plan.tick);
}

// Whether a collider's body has been stopped by a static shape, and is to go on.
fn goesOn(collider: u32) -> bool {
  return (colliders[collider].flags & HAS_SIBLINGS) == 0 && atomicLoad(&bodyStates[colliders[collider].body].timeLeft) != 0;
}
