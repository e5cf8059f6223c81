#import "./manifold.wgsl"

// Whether a chain's segment accepts a contact whose normal, turned away from the segment, is `push`.
fn chainAdmits(segment: Hull, other: Hull, push: vec2f) -> bool {
  if (segment.flags & (ONE_SIDED | HAS_GHOSTS)) == 0 { return true; }
  let normal = normalOf(segment, 0);
  if (segment.flags & ONE_SIDED) != 0 {
    // The other shape's middle must be on the solid side, and be pushed that way.
    var height = 0.0;
    for (var i = 0u; i < other.count; i++) {
      height += dot(normal, pointOf(other, i) - pointOf(segment, 0));
    }
    if height < 0.0 || dot(push, normal) < -GHOST_SINE { return false; }
  }
  // A normal that leans past an end, toward the ghost edge there, belongs to that edge.
  let lean = cross2(normal, push);
  return (segment.flags & HAS_GHOSTS) == 0
    || abs(lean) <= GHOST_SINE
    || dot(push, normalOf(segment, select(3u, 2u, lean < 0.0))) <= GHOST_SINE;
}
