// One thread per due leaf: sweeps its collider against the static ones; if `argument` is 1, only a
// bullet's. Raises its body's loss atomically, so the earliest stop counts whatever the order.

#import "../../common/each-due-leaf.wgsl"
#import "../obstacles.wgsl"

fn runOnLeaf(ownLeaf: u32, slot: u32) {
  let flag = select(u32(ON_DYNAMIC_BODY), u32(BULLET), argument == 1);
  if isMoving(slot) && (colliders[slot].flags & (flag | SENSOR)) == flag && !(argument == 1 && goesOn(slot)) { stop(slot); }
}

fn stop(slot: u32) {
  let frame = poses[colliders[slot].body];
  let own = pathOf(slot, frame, 1.0);
  // Most colliders are far from all that is static, and this search reads less.
  let reach = colliders[slot].outerRadius + colliders[slot].radius + MIN_SINK * plan.unit;
  var earliest = 1.0;
  if findLeaf(0, sweptBox(own, frame, reach), ON_STATIC_BODY, 0) != NONE { earliest = sweepStatics(own, false); }
  if earliest < 1.0 { stopAt(colliders[slot].body, earliest); }
}
