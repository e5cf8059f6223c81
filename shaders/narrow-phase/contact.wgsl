// A pair's manifold and material; see `ContactField` in the CPU engine. Where a field has
// two components, they belong to the two points. A lone point is stored twice.
struct Contact {
  anchors: vec4f,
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
}

fn unpackFeatures(features: u32) -> vec2u {
  return vec2u(features & 0xffff, features >> 16);
}
