// One thread per leaf: sweeps its collider against the static ones; if `argument` is 1, only a
// bullet's. Raises its body's loss atomically, so the earliest stop counts whatever the order.

#import "../../broad-phase/tree/search.wgsl"
#import "../../common/each-collider.wgsl"
#import "../../model/body-states.wgsl"
#import "../../model/filter.wgsl"
#import "../impact.wgsl"

fn run(index: u32) {
  let slot = nodeAt(firstLeaf() + index).child;
  let flag = select(u32(ON_DYNAMIC_BODY), u32(BULLET), argument == 1);
  if (colliders[slot].flags & (flag | SENSOR)) != flag || !isMoving(slot) { return; }
  let frame = poses[colliders[slot].body];
  let own = pathOf(slot, frame, 1.0);
  let inner = own.collider.innerRadius;
  let isSwept = length(own.deltaPosition.xy) + swingOf(own) > FAST_SHARE * inner;
  let reach = select(SINK_SHARE * inner, own.collider.outerRadius + own.collider.radius, isSwept);
  let box = sweptBox(own, frame, reach + MIN_SINK * plan.unit);

  var earliest = 1.0;
  var exclusion = 0u;
  for (var leaf = findLeaf(0, box, ON_STATIC_BODY); leaf != NONE; leaf = findLeaf(nodeAfter(leaf, exclusion), box, ON_STATIC_BODY)) {
    let other = pathOf(nodeAt(leaf).child, frame, 0.0);
    exclusion = select(exclusionOf(own.collider, other.collider), NEW_KIND, (other.collider.flags & SENSOR) != 0);
    if exclusion != 0 || arePassing(own, other) { continue; }
    var time = 1.0;
    if isSwept { time = sweepShape(own, other); }
    if time != PASSES { earliest = min(earliest, sweepCentroid(own, other, time)); }
  }
  if earliest < 1.0 { atomicMax(&bodyStates[own.collider.body].loss, bitcast<u32>(1.0 - earliest)); }
}
