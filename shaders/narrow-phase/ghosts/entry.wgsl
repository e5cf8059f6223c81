// The seam table: a hash table of contacts by slider and surface; see the CPU twin. An entry is a
// contact's place times two, plus the side that is the slider. A bucket or a link holds an entry plus one, or 0.

#import "../../common/each.wgsl"
#import "../found.wgsl"
#import "../write-contact.wgsl"

const BURIED = 1u;
const BURIED_AND_HIDDEN = 2u;

// For each contact: its two sides' links; for each side one of the above, or 0; and the collision to force on it, or NONE.
struct Seam {
  links: array<u32, 2>,
  burials: array<u32, 2>,
  forced: u32,
}

var<storage, read_write> seams: array<Seam>;
var<storage, read_write> seamBuckets: array<atomic<u32>>;
var<storage, read> pairs: array<Pair>;
var<storage, read_write> contacts: Contacts;

fn flagsOf(entry: u32) -> u32 {
  return contacts.tiles[entry / (2 * TILE)].entries[entry / 2 % TILE].flags;
}

fn sliderOf(entry: u32) -> u32 {
  let index = contacts.tiles[entry / (2 * TILE)].entries[entry / 2 % TILE].pair;
  return select(pairs[index].colliderA, pairs[index].colliderB, (entry & 1) == 1);
}

// The slider's collider, and the surface's body or NONE for all that is not dynamic.
fn keyOf(entry: u32) -> vec2u {
  let own = entryAt(entry >> 1);
  let surface = select(own.bodyB, own.bodyA, (entry & 1) == 1);
  return vec2u(sliderOf(entry), select(NONE, surface, (own.flags & (u32(MOVABLE_B) >> (entry & 1))) != 0));
}

fn bucketOf(key: vec2u) -> u32 {
  return (((key.x * 0x9e3779b1) ^ (key.y * 0x85ebca77)) >> 2) % plan.contactCapacity;
}

fn itemCount() -> u32 {
  return countIfWhole(contacts.seamCount, contacts.plainCount, contacts.seamCount);
}

// For each contact that may lie on a seam. The kernel defines `visit`.
fn run(item: u32) {
  let place = contactIndexOf(item, 0);
  let flags = entryAt(place).flags;
  for (var side = 0u; side < 2; side++) {
    if (flags & (SLIDES_A << side)) != 0 { visit(2 * place + side); }
  }
}
