// One thread per due leaf: sweeps its collider against those that move, in a swept tree. `argument` has ONLY_BULLETS or
// ONLY_KINEMATICS or both. At first it raises its body's loss. With OFFERS_CARRIER it sweeps again, and if its stop is
// the one that counted, offers what it struck as the carrier. Both are atomic maxima.

#import "../../common/each-due-leaf.wgsl"
#import "../obstacles.wgsl"

fn runOnLeaf(ownLeaf: u32, slot: u32) {
  let flag = select(u32(ON_DYNAMIC_BODY), u32(BULLET), (argument & ONLY_BULLETS) != 0);
  if (colliders[slot].flags & (flag | SENSOR | DISABLED)) != flag { return; }
  let body = colliders[slot].body;
  let offers = (argument & OFFERS_CARRIER) != 0;
  if (offers && atomicLoad(&bodyStates[body].loss) == 0) || motions[body].inverseMass == 0.0 { return; }
  let movers = ON_KINEMATIC_BODY | select(u32(ON_DYNAMIC_BODY), 0u, (argument & ONLY_KINEMATICS) != 0);
  let frame = poses[body];
  let own = pathOf(slot, frame, 1.0);
  let box = sweptBox(own, frame, colliders[own.slot].outerRadius + colliders[own.slot].radius);

  var leaf = 0u;
  loop {
    leaf = findObstacle(leaf, own.slot, box, movers);
    if leaf == NONE { break; }
    let partner = colliderAt(leaf);
    leaf = escapeOf(leaf);
    let other = pathOf(partner, frame, 1.0);
    // Two bullets each find the other, and must stop at the same time. So both sweep the thinner.
    let isBullet = (colliders[other.slot].flags & BULLET) != 0;
    let excess = colliders[other.slot].innerRadius - colliders[own.slot].innerRadius;
    var first = own;
    var second = other;
    if isBullet && (excess < 0.0 || (excess == 0.0 && partner < slot)) {
      first = pathOf(partner, poses[colliders[other.slot].body], 1.0);
      second = pathOf(slot, poses[colliders[other.slot].body], 1.0);
    }
    if arePassing(first, second) { continue; }
    var time = 1.0;
    if isFast(first, second) { time = sweepShape(first, second, false); }
    if time != PASSES && (colliders[other.slot].flags & ON_KINEMATIC_BODY) != 0 { time = sweepCentroid(own, other, time); }
    if time >= 1.0 { continue; }
    if !offers {
      stopAt(body, time);
    } else if !isBullet && bitcast<u32>(1.0 - time) == atomicLoad(&bodyStates[body].loss) {
      atomicMax(&bodyStates[body].carrier, colliders[other.slot].body + 1);
    }
  }
}
