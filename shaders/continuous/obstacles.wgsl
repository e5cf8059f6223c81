// The colliders that lie along a path, and could stop it; see the CPU twin.

#import "../broad-phase/tree/search.wgsl"
#import "../common/shrink.wgsl"
#import "../model/filter.wgsl"
#import "./impact.wgsl"

// From the node `start` on, the first leaf in the box that has one of `flags` and is solid to `own`; or NONE.
fn findObstacle(start: u32, own: Collider, box: vec4f, flags: u32) -> u32 {
  var leaf = findLeaf(start, box, flags, bucketOf(own.space));
  while leaf != NONE {
    let other = colliders[nodeAt(leaf).child];
    let exclusion = select(exclusionOf(own, other), NEW_KIND, (other.flags & SENSOR) != 0);
    if exclusion == 0 { break; }
    leaf = findLeaf(nodeAfter(leaf, exclusion), box, flags, bucketOf(own.space));
  }
  return leaf;
}

// The share of its path that `own` may take among static shapes.
fn sweepStatics(own: Path, frame: Pose, isLeg: bool) -> f32 {
  let inner = own.collider.innerRadius;
  let isSwept = length(own.deltaPosition.xy) + swingOf(own) > FAST_SHARE * inner;
  let reach = select(SINK_SHARE * inner, own.collider.outerRadius + own.collider.radius, isSwept);
  let box = sweptBox(own, frame, reach + MIN_SINK * unitOf(own.collider.flags));
  var earliest = 1.0;
  var leaf = 0u;
  loop {
    leaf = findObstacle(leaf, own.collider, box, ON_STATIC_BODY);
    if leaf == NONE { break; }
    let other = pathOf(nodeAt(leaf).child, frame, 0.0);
    leaf = nodeAt(leaf).escape;
    if arePassing(own, other) { continue; }
    var time = 1.0;
    if isSwept { time = sweepShape(own, other, isLeg); }
    if time != PASSES { earliest = min(earliest, sweepCentroid(own, other, time)); }
  }
  return earliest;
}

// Whether a collider's body has been stopped by a static shape, and is to go on.
fn goesOn(collider: u32) -> bool {
  return (colliders[collider].flags & HAS_SIBLINGS) == 0 && atomicLoad(&bodyStates[colliders[collider].body].timeLeft) != 0;
}
