#import "./chain.wgsl"
#import "./collide-circle.wgsl"
#import "./collide-polygons.wgsl"
#import "./contact.wgsl"

// Unless it is NONE, `forced` names the reference edge; see the CPU twin.
fn collideHulls(a: Hull, b: Hull, forced: u32) -> Manifold {
  if forced != NONE {
    if (forced & 1) == 1 { return collideOnEdge(a, forced, b); }
    return swapSides(collideOnEdge(b, forced, a));
  }
  if a.count > 1 && b.count > 1 { return collidePolygons(a, b); }
  var hull = a;
  var circle = b;
  if b.count > 1 {
    hull = b;
    circle = a;
  }
  let manifold = collideCircle(hull, circle);
  if b.count > 1 { return swapSides(manifold); }
  return manifold;
}

// The same, unless a chain's segment refuses it.
fn admittedManifold(a: Hull, b: Hull, forced: u32) -> Manifold {
  let manifold = collideHulls(a, b, forced);
  if !chainAdmits(a, b, manifold.normal) || !chainAdmits(b, a, -manifold.normal) { return NO_MANIFOLD; }
  return manifold;
}

// Two colliders on A's axes about B's origin, where numbers stay small.
fn hullsOf(a: Collider, poseA: Pose, b: Collider, poseB: Pose) -> array<Hull, 2> {
  let originA = unrotate(poseA.rotation, displacement(poseB, poseA));
  return array(
    Hull(a.firstVertex, a.vertexCount, a.radius, a.flags, vec2f(1.0, 0.0), originA),
    Hull(b.firstVertex, b.vertexCount, b.radius, b.flags, unrotate(poseA.rotation, poseB.rotation), vec2f()),
  );
}

// Their manifold, in that frame.
fn collidePair(a: Collider, poseA: Pose, b: Collider, poseB: Pose, forced: u32) -> Manifold {
  let hulls = hullsOf(a, poseA, b, poseB);
  return admittedManifold(hulls[0], hulls[1], forced);
}

// Restates a manifold on the world's axes about B's centre of mass, and mixes the two materials.
fn contactOf(manifold: Manifold, a: Collider, poseA: Pose, b: Collider, poseB: Pose) -> Contact {
  let first = manifold.point1;
  var last = manifold.point2;
  if last.feature == NO_FEATURE { last = first; }
  let centerB = rotate(poseB.rotation, poseB.center);
  var contact: Contact;
  contact.anchor1 = rotate(poseA.rotation, first.position) - centerB;
  contact.anchor2 = rotate(poseA.rotation, last.position) - centerB;
  contact.normal = rotate(poseA.rotation, manifold.normal);
  contact.separations = vec2f(first.separation, last.separation);
  contact.centerOffset = centerB - centerFrom(poseB.cell, poseB.offset, poseA);
  contact.frictions = sqrt(vec2f(a.friction * b.friction, a.staticFriction * b.staticFriction));
  contact.restitution = max(a.restitution, b.restitution);
  contact.surfaceSpeed = a.surfaceSpeed + b.surfaceSpeed;
  contact.features = first.feature | (manifold.point2.feature << 16);
  contact.removed = NONE;
  return contact;
}
