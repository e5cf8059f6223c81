// The seam table: a hash table of contacts by slider and surface; see the CPU twin. An entry is a
// pair's index times two, plus the side that is the slider. A bucket or a link holds an entry plus one, or 0.

#import "../../broad-phase/pair-list.wgsl"
#import "../../common/each.wgsl"
#import "../contact-list.wgsl"

// For each contact: a bucket, its two sides' links, and the collision to force on it, or NONE.
struct Seam {
  bucket: atomic<u32>,
  links: array<u32, 2>,
  forced: u32,
}

var<storage, read_write> seams: array<Seam>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> contacts: Contacts;

// The slider's collider, and the surface's body or NONE for all that is not dynamic.
fn keyOf(entry: u32) -> vec2u {
  let pair = &pairs[entry >> 1];
  let movable = (*pair).flags & MOVABLE_BOTH;
  if (entry & 1) == 0 { return vec2u((*pair).colliderA, select(NONE, (*pair).bodyB, (movable & MOVABLE_B) != 0)); }
  return vec2u((*pair).colliderB, select(NONE, (*pair).bodyA, (movable & MOVABLE_A) != 0));
}

fn bucketOf(key: vec2u) -> u32 {
  return (((key.x * 0x9e3779b1) ^ (key.y * 0x85ebca77)) >> 2) % plan.contactCapacity;
}

// The index of an entry's contact.
fn placeOf(entry: u32) -> u32 {
  return pairs[entry >> 1].contact;
}

fn itemCount() -> u32 {
  return countIfWhole(contacts.seamCount, contacts.plainCount, contacts.seamCount);
}

// For each contact that may lie on a seam. The kernel defines `visit`.
fn run(item: u32) {
  let index = contacts.items[contactIndexOf(item, 0)].pair;
  let flags = pairs[index].flags;
  for (var side = 0u; side < 2; side++) {
    if (flags & (SLIDES_A << side)) != 0 { visit(2 * index + side); }
  }
}
