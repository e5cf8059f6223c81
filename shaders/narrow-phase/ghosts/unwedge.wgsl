// One thread per pair: makes a wedged contact again, on the edge that was chosen for it.
// Writes only its own pair and contact.

#import "../collide-pair.wgsl"
#import "./entry.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;

fn visit(entry: u32) {
  let index = entry >> 1;
  let forced = pairs[index].features;
  if forced == NONE || (forced & 1) != (entry & 1) || pairs[index].color == GHOST { return; }
  let a = colliders[pairs[index].colliderA];
  let b = colliders[pairs[index].colliderB];
  let manifold = collidePair(a, poses[a.body], b, poses[b.body], forced);
  if manifold.point1.feature == NO_FEATURE {
    pairs[index].color = GHOST;
  } else {
    contacts[index] = contactOf(manifold, a, poses[a.body], b, poses[b.body]);
  }
}
