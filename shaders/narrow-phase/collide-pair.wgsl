// The kernel declares `colliders` and `poses`.

#import "./chain.wgsl"
#import "./collide-circle.wgsl"
#import "./collide-polygons.wgsl"
#import "./contact.wgsl"
#import "./hull-of.wgsl"

// The manifold of two hulls, unless a chain's segment refuses it. Unless it is NONE, `forced` names the reference edge; see the CPU twin.
// Once the hull with that edge is known, only that order of the two is kept, which spares registers.
fn admittedManifold(a: Hull, b: Hull, forced: u32) -> Manifold {
  let hasEdges = min(a.count, b.count) > 1;
  var reference = Reference(Axis(), select(b.count > 1, (forced & 1) == 0, forced != NONE), false);
  if forced == NONE && hasEdges { reference = referenceOf(a, b); }
  let first = either(a, b, reference.isB);
  let second = either(b, a, reference.isB);
  var manifold = NO_MANIFOLD;
  if forced != NONE {
    manifold = collideOnEdge(first, forced, second);
  } else if !hasEdges {
    manifold = collideCircle(first, second);
  } else if reference.isNear {
    manifold = collideOnAxis(first, second, reference.axis, false);
  }
  if ((first.flags | second.flags) & (ONE_SIDED | HAS_GHOSTS)) != 0 {
    for (var side = 0u; side < 2; side++) {
      if !chainAdmits(either(first, second, side == 1), either(second, first, side == 1), select(1.0, -1.0, side == 1) * manifold.normal) { manifold = NO_MANIFOLD; }
    }
  }
  if reference.isB { manifold = swapSides(manifold); }
  return manifold;
}

// The poses of two colliders' bodies, about B's origin.
struct Stance {
  rotationA: vec2f,
  rotationB: vec2f,
  centerA: vec2f,
  centerB: vec2f,
  originA: vec2f,
}

fn stanceOf(slots: vec2u) -> Stance {
  let a = poses[colliders[slots.x].body];
  let b = poses[colliders[slots.y].body];
  return Stance(a.rotation, b.rotation, a.center, b.center, displacement(b, a));
}

// Two colliders on A's axes about B's origin, where numbers stay small.
struct Placement {
  a: Hull,
  b: Hull,
}

fn placementOf(slots: vec2u, stance: Stance) -> Placement {
  let axes = stance.rotationA;
  return Placement(hullOf(slots.x, vec2f(1.0, 0.0), unrotate(axes, stance.originA)), hullOf(slots.y, unrotate(axes, stance.rotationB), vec2f()));
}

// Restates a manifold on the world's axes about B's centre of mass, and mixes the two materials.
fn contactOf(manifold: Manifold, slots: vec2u, stance: Stance) -> Contact {
  let axes = stance.rotationA;
  let centerB = rotate(stance.rotationB, stance.centerB);
  let first = manifold.point1;
  var last = manifold.point2;
  if last.feature == NO_FEATURE { last = first; }
  return Contact(
    rotate(axes, manifold.normal), vec2f(first.separation, last.separation),
    vec4f(rotate(axes, first.position), rotate(axes, last.position)) - centerB.xyxy,
    centerB - (stance.originA + rotate(axes, stance.centerA)),
    sqrt(vec2f(colliders[slots.x].friction * colliders[slots.y].friction, colliders[slots.x].staticFriction * colliders[slots.y].staticFriction)),
    Extras(
      max(colliders[slots.x].restitution, colliders[slots.y].restitution), colliders[slots.x].surfaceSpeed + colliders[slots.y].surfaceSpeed,
      first.feature | (manifold.point2.feature << 16), 0,
    ),
  );
}

// The contact of two colliders where they stand. Its first feature is NO_FEATURE if they have none.
fn collidePair(slots: vec2u, forced: u32) -> Contact {
  let stance = stanceOf(slots);
  let placement = placementOf(slots, stance);
  return contactOf(admittedManifold(placement.a, placement.b, forced), slots, stance);
}
