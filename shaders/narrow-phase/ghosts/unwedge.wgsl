// One thread per contact that may lie on a seam: empties its buckets for the next step, atomically. If it is wedged, makes
// it again on the edge that was chosen for it. Writes only its own pair and contact.

#import "../collide-pair.wgsl"
#import "./entry.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;

fn visit(entry: u32) {
  atomicStore(&seams[bucketOf(keyOf(entry))].bucket, 0u);
  let index = entry >> 1;
  let forced = seams[placeOf(entry)].forced;
  if forced != NONE && (forced & 1) == (entry & 1) && pairs[index].color != GHOST {
    let a = colliders[pairs[index].colliderA];
    let b = colliders[pairs[index].colliderB];
    let manifold = collidePair(a, poses[a.body], b, poses[b.body], forced);
    if manifold.point1.feature == NO_FEATURE {
      pairs[index].color = GHOST;
    } else {
      var contact = contactOf(manifold, a, poses[a.body], b, poses[b.body]);
      contact.pair = index;
      contacts.items[placeOf(entry)] = contact;
      pairs[index].flags |= WEDGED;
    }
  }
}
