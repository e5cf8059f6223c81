#import "./chain.wgsl"
#import "./collide-circle.wgsl"
#import "./collide-polygons.wgsl"

fn collideHulls(a: Hull, b: Hull) -> Manifold {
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

// The manifold of two colliders, on A's axes about B's origin, where numbers stay small.
fn collidePair(a: Collider, poseA: Pose, b: Collider, poseB: Pose) -> Manifold {
  let originA = unrotate(poseA.rotation, displacement(poseB, poseA));
  let hullA = Hull(a.firstVertex, a.vertexCount, a.radius, a.flags, vec2f(1.0, 0.0), originA);
  let hullB = Hull(b.firstVertex, b.vertexCount, b.radius, b.flags, unrotate(poseA.rotation, poseB.rotation), vec2f());
  let manifold = collideHulls(hullA, hullB);
  if !chainAdmits(hullA, hullB, manifold.normal) || !chainAdmits(hullB, hullA, -manifold.normal) { return NO_MANIFOLD; }
  return manifold;
}
