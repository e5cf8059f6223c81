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
  let earliest = sweepStatics(pathOf(slot, frame, 1.0), frame, false);
  if earliest < 1.0 { atomicMax(&bodyStates[colliders[slot].body].loss, bitcast<u32>(1.0 - earliest)); }
}
