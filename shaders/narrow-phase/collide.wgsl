// One thread per pair: finds its manifold, on A's axes about B's origin, where numbers stay small.
// Writes only its own pair and contact.

#import "../broad-phase/pair-list.wgsl"
#import "../common/each.wgsl"
#import "./collide-circle.wgsl"
#import "./collide-polygons.wgsl"
#import "./contact.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> contacts: array<Contact>;

fn collide(a: Hull, b: Hull) -> Manifold {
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

fn itemCount() -> u32 {
  return status.pairCount;
}

fn run(index: u32) {
  let pair = pairs[index];
  let a = colliders[pair.colliderA];
  let b = colliders[pair.colliderB];
  let poseA = poses[pair.bodyA];
  let poseB = poses[pair.bodyB];
  let bToA = displacement(poseB, poseA);
  let hullA = Hull(a.firstVertex, a.vertexCount, a.radius, vec2f(1.0, 0.0), unrotate(poseA.rotation, bToA));
  let hullB = Hull(b.firstVertex, b.vertexCount, b.radius, unrotate(poseA.rotation, poseB.rotation), vec2f());
  let manifold = collide(hullA, hullB);
  if manifold.point1.feature == NO_FEATURE { return; }

  let first = manifold.point1;
  var last = manifold.point2;
  if last.feature == NO_FEATURE { last = first; }
  let centerB = rotate(poseB.rotation, poseB.center);
  var contact: Contact;
  contact.anchors = vec4f(rotate(poseA.rotation, first.position) - centerB, rotate(poseA.rotation, last.position) - centerB);
  contact.normal = rotate(poseA.rotation, manifold.normal);
  contact.separations = vec2f(first.separation, last.separation);
  contact.centerOffset = centerB - bToA - rotate(poseA.rotation, poseA.center);
  contact.friction = sqrt(a.friction * b.friction);
  contact.restitution = max(a.restitution, b.restitution);
  contact.features = first.feature | (manifold.point2.feature << 16);
  contacts[index] = contact;
  pairs[index].color = LEFTOVER;
}
