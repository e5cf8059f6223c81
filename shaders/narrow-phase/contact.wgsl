#import "../math/vec2.wgsl"

// A pair's manifold and material; see `ContactField` in the CPU engine. Where a field has
// two components, they belong to the two points. A lone point is stored twice.
struct Contact {
  anchor1: vec2f,
  anchor2: vec2f,
  normal: vec2f,
  separations: vec2f,
  // From A's centre of mass to B's, m.
  centerOffset: vec2f,
  // Sliding, then static.
  frictions: vec2f,
  restitution: f32,
  surfaceSpeed: f32,
  // The first point's feature id in the low half, the second's in the high.
  features: u32,
  // If the pair is AHEAD, all of this is as they meet, and B's centre of mass has by then moved so far: two f16, m.
  lead: u32,
  // Its index in the pair list.
  pair: u32,
  // If the pair is reported: the features of the last step's points that have gone.
  removed: u32,
}

// The contacts of this step. Those that may lie on a seam fill the list from its end, and the rest from its start. A pair
// that has just lost its contact or become dormant, or that may be reported on, has an entry too, of which only `pair` counts.
// The second checkpoint clears the counts.
struct Contacts {
  plainCount: u32,
  @size(12) seamCount: u32,
  items: array<Contact>,
}

// The same, for the kernels that count.
struct GrowingContacts {
  @size(16) counts: array<atomic<u32>, 2>,
  items: array<Contact>,
}

fn unpackFeatures(features: u32) -> vec2u {
  return vec2u(features & 0xffff, features >> 16);
}

fn anchorsOf(contact: Contact) -> vec4f {
  return vec4f(contact.anchor1, contact.anchor2);
}

// The arms of the two points about B's centre of mass, along the normal.
fn armsOf(contact: Contact) -> vec2f {
  return vec2f(cross2(contact.anchor1, contact.normal), cross2(contact.anchor2, contact.normal));
}
