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
  if findLeaf(0, sweptBox(own, frame, reach), ON_STATIC_BODY, 0) == NONE { return; }
  let box = sweptBox(own, frame, stoppingReachOf(own));
  var earliest = 1.0;
  var leaf = 0u;
  loop {
    leaf = findObstacle(leaf, slot, box, ON_STATIC_BODY);
    if leaf == NONE { break; }
    let obstacle = colliderAt(leaf);
    leaf = escapeOf(leaf);
    if !arePassing(pathAfresh(own, 6), obstacleAt(slot, obstacle, 6)) {
      earliest = min(earliest, sweepStatic(pathAfresh(own, 8), obstacleAt(slot, obstacle, 8), false));
    }
  }
  if earliest < 1.0 { stopAt(colliders[slot].body, earliest); }
}
