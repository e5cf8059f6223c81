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

// The share of its path that `own` may take among static shapes.
fn sweepStatics(own: Path, isLeg: bool) -> f32 {
  let inner = colliders[own.slot].innerRadius;
  let isSwept = length(own.deltaPosition.xy) + swingOf(own) > FAST_SHARE * inner;
  let reach = select(SINK_SHARE * inner, colliders[own.slot].outerRadius + colliders[own.slot].radius, isSwept);
  let box = sweptBox(own, poses[colliders[own.slot].body], reach + MIN_SINK * unitOf(colliders[own.slot].flags));
  var earliest = 1.0;
  var leaf = 0u;
  loop {
    leaf = findObstacle(leaf, own.slot, box, ON_STATIC_BODY);
    if leaf == NONE { break; }
    let obstacle = colliderAt(leaf);
    leaf = escapeOf(leaf);
    if arePassing(pathAfresh(own, 6), obstacleAt(own.slot, obstacle, 6)) { continue; }
    var time = 1.0;
    if isSwept { time = sweepShape(pathAfresh(own, 8), obstacleAt(own.slot, obstacle, 8), isLeg); }
    if time != PASSES { earliest = min(earliest, sweepCentroid(pathAfresh(own, 9), obstacleAt(own.slot, obstacle, 9), time)); }
  }
  return earliest;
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
