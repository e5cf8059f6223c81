#import "../math/vec2.wgsl"

// A pair's manifold and material; see `ContactField` in the CPU engine. Where a field has
// two components, they belong to the two points. A lone point is stored twice.
struct Contact {
  normal: vec2f,
  separations: vec2f,
  // From B's centre of mass to each point.
  anchors: vec4f,
  // From A's centre of mass to B's, m.
  centerOffset: vec2f,
  // Sliding, then static.
  frictions: vec2f,
  extras: Extras,
}

// What the solver needs only of a contact with the flag HAS_EXTRAS.
struct Extras {
  restitution: f32,
  surfaceSpeed: f32,
  // The first point's feature id in the low half, the second's in the high.
  features: u32,
  // If the pair is AHEAD, all of its contact is as they meet, and B's centre of mass has by then moved so far: two f16, m.
  lead: u32,
}

// What this step makes of a pair.
struct Entry {
  pair: u32,
  bodyA: u32,
  bodyB: u32,
  flags: u32,
}

struct ContactTile {
  entries: array<Entry, TILE>,
  // A colour. Above that are in turn: the colour that it had; its index among its block's contacts of its colour and kind; and
  // the index of its constraint.
  colors: array<u32, TILE>,
  // The normal, and the separations.
  planes: array<vec4f, TILE>,
  anchors: array<vec4f, TILE>,
  // The offset of the centres, and the frictions.
  offsets: array<vec4f, TILE>,
  extras: array<Extras, TILE>,
}

const COLOR_BITS = 4u;
const COLOR_MASK = (1u << COLOR_BITS) - 1;

// The contacts of this step. Those that may lie on a seam fill the list from its end, and the rest from its start. A pair
// that has just lost its contact or become dormant, or that may be reported on, has an entry and a colour too.
// The second checkpoint clears the counts.
struct Contacts {
  plainCount: u32,
  @size(28) seamCount: u32,
  tiles: array<ContactTile>,
}

// The same, for the kernels that count.
struct GrowingContacts {
  @size(32) counts: array<atomic<u32>, 2>,
  tiles: array<ContactTile>,
}

fn unpackFeatures(features: u32) -> vec2u {
  return vec2u(features & 0xffff, features >> 16);
}

// The arms of the two points about B's centre of mass, along the normal.
fn armsOf(contact: Contact) -> vec2f {
  return vec2f(cross2(contact.anchors.xy, contact.normal), cross2(contact.anchors.zw, contact.normal));
}
