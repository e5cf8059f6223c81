// One thread per contact that may lie on a seam: empties its buckets for the next step, atomically. If it is wedged, makes
// it again on the edge that was chosen for it. Writes only its own contact, which then starts with no impulse.

#import "../collide-pair.wgsl"
#import "./entry.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;

fn visit(entry: u32) {
  atomicStore(&seamBuckets[bucketOf(keyOf(entry))], 0u);
  let place = entry >> 1;
  let forced = seams[place].forced;
  if forced != NONE && (forced & 1) == (entry & 1) && colorAt(place) != GHOST {
    let contact = collidePair(vec2u(sliderOf(2 * place), sliderOf(2 * place + 1)), forced);
    if (contact.extras.features & 0xffff) == NO_FEATURE {
      recolor(place, GHOST);
    } else {
      setFlagsAt(place, (flagsOf(entry) & ~(KEPT_BOTH | HAS_TWO_POINTS)) | storeContact(place, contact) | HAS_CHANGED);
    }
  }
}
