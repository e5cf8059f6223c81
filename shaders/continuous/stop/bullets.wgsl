// One thread per leaf: sweeps a bullet's collider against the colliders that move, in a swept tree.
// With `argument` 0 it raises its body's loss. With 1 it sweeps again, and if its stop is the one
// that counted, offers what it struck as the carrier. Both are atomic maxima.

#import "../../broad-phase/tree/search.wgsl"
#import "../../common/each-collider.wgsl"
#import "../../model/body-states.wgsl"
#import "../../model/filter.wgsl"
#import "../impact.wgsl"

fn run(index: u32) {
  let slot = nodeAt(firstLeaf() + index).child;
  if (colliders[slot].flags & (BULLET | SENSOR)) != BULLET { return; }
  let body = colliders[slot].body;
  if argument == 1 && atomicLoad(&bodyStates[body].loss) == 0 { return; }
  let frame = poses[body];
  let own = pathOf(slot, frame, 1.0);
  let box = sweptBox(own, frame, own.collider.outerRadius + own.collider.radius);

  var exclusion = 0u;
  for (var leaf = findLeaf(0, box, 0); leaf != NONE; leaf = findLeaf(nodeAfter(leaf, exclusion), box, 0)) {
    let partner = nodeAt(leaf).child;
    let other = pathOf(partner, frame, 1.0);
    exclusion = select(exclusionOf(own.collider, other.collider), NEW_KIND, (other.collider.flags & (SENSOR | ON_STATIC_BODY)) != 0);
    if exclusion != 0 { continue; }
    // Two bullets each find the other, and must stop at the same time. So both sweep the thinner.
    let isBullet = (other.collider.flags & BULLET) != 0;
    let excess = other.collider.innerRadius - own.collider.innerRadius;
    var first = own;
    var second = other;
    if isBullet && (excess < 0.0 || (excess == 0.0 && partner < slot)) {
      first = pathOf(partner, poses[other.collider.body], 1.0);
      second = pathOf(slot, poses[other.collider.body], 1.0);
    }
    if !isFast(first, second) || arePassing(first, second) { continue; }
    let time = sweepShape(first, second);
    if time >= 1.0 { continue; }
    let loss = bitcast<u32>(1.0 - time);
    if argument == 0 {
      atomicMax(&bodyStates[body].loss, loss);
    } else if !isBullet && loss == atomicLoad(&bodyStates[body].loss) {
      atomicMax(&bodyStates[body].carrier, other.collider.body + 1);
    }
  }
}
