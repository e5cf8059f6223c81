// Contacts with one-way colliders; see the CPU twin. Colliders are given by their slots. The kernel declares `colliders` and `poses`.

#import "../common/shrink.wgsl"
#import "./manifold.wgsl"

// Whether a collider is solid to what lies along `direction` from it.
fn isSolidToward(collider: u32, rotation: vec2f, direction: vec2f) -> bool {
  return (colliders[collider].flags & ONE_WAY) == 0 || dot(rotate(rotation, colliders[collider].oneWay), direction) >= ONE_WAY_COSINE;
}

// How far a collider stands over the top face of a one-way ledge, and how far it rose in the last step, in which it
// `moved` so far from the ledge, m. The height is huge if there is no such face.
fn heightOver(ledge: u32, other: u32, moved: vec2f) -> vec2f {
  var height = vec2f(3e38, 0.0);
  if (colliders[ledge].flags & ONE_WAY) != 0 && colliders[ledge].vertexCount > 1 {
    let ledgePose = poses[colliders[ledge].body];
    let otherPose = poses[colliders[other].body];
    var top = Vertex();
    var best = ONE_WAY_COSINE;
    for (var i = 0u; i < colliders[ledge].vertexCount; i++) {
      let vertex = vertices[colliders[ledge].firstVertex + i];
      if dot(colliders[ledge].oneWay, vertex.normal) > best {
        best = dot(colliders[ledge].oneWay, vertex.normal);
        top = vertex;
      }
    }
    let up = rotate(ledgePose.rotation, top.normal);
    let base = dot(up, displacement(ledgePose, otherPose)) - dot(top.normal, top.point) - colliders[ledge].radius - colliders[other].radius;
    for (var i = 0u; i < colliders[other].vertexCount && best > ONE_WAY_COSINE; i++) {
      let level = base + dot(unrotate(otherPose.rotation, up), vertices[colliders[other].firstVertex + i].point);
      height = vec2f(min(height.x, level), dot(up, moved));
    }
  }
  return height;
}

// The same for whichever of two colliders is one-way. `moved` is how far B moved from A.
fn heightOf(a: u32, b: u32, moved: vec2f) -> vec2f {
  var least = vec2f(3e38, 0.0);
  for (var side = 0u; side < 2; side++) {
    let height = heightOver(select(b, a, side == 1), select(a, b, side == 1), select(-moved, moved, side == 1));
    if height.x < least.x { least = height; }
  }
  return least;
}

// PASSING, with or without DROPPING, or 0 if the contact is solid. `former` are the last step's flags, `began` is
// what the visiting body was doing then, and `moved` is how far B moved from A in that step.
fn passageOf(former: u32, began: u32, a: u32, b: u32, normal: vec2f, gap: f32, moved: vec2f) -> u32 {
  let unit = unitOfBoth(colliders[a].flags, colliders[b].flags);
  let reach = SPECULATIVE_DISTANCE * unit;
  let least = FEATURE_TOLERANCE * unit;
  let height = heightOf(a, b, moved);
  let drops = (former & DROPPING) != 0 || colliders[a].dropsAt == plan.tick || colliders[b].dropsAt == plan.tick;
  if drops || ((began & DROPPING) != 0 && height.x - height.y <= reach) { return PASSING | DROPPING; }
  let isUnderWay = ((former & PASSING) != 0 && (gap < -reach || dot(normal, moved) > least))
    || (began != 0 && (height.x < -reach || height.y > least));
  let isSolid = isSolidToward(a, poses[colliders[a].body].rotation, normal) && isSolidToward(b, poses[colliders[b].body].rotation, -normal);
  return select(u32(PASSING), 0u, isSolid && !isUnderWay);
}
