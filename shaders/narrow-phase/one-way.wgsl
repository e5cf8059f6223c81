// Contacts with one-way colliders; see the CPU twin.

#import "../common/shrink.wgsl"
#import "./manifold.wgsl"

// Whether a collider is solid to what lies along `direction` from it.
fn isSolidToward(collider: Collider, rotation: vec2f, direction: vec2f) -> bool {
  return (collider.flags & ONE_WAY) == 0 || dot(rotate(rotation, collider.oneWay), direction) >= ONE_WAY_COSINE;
}

// How far a collider stands over the top face of a one-way ledge, and how far it rose in the last step, in which it
// `moved` so far from the ledge, m. The height is huge if there is no such face.
fn heightOver(ledge: Collider, ledgePose: Pose, other: Collider, otherPose: Pose, moved: vec2f) -> vec2f {
  var height = vec2f(3e38, 0.0);
  if (ledge.flags & ONE_WAY) != 0 && ledge.vertexCount > 1 {
    var top = Vertex();
    var best = ONE_WAY_COSINE;
    for (var i = 0u; i < ledge.vertexCount; i++) {
      let vertex = vertices[ledge.firstVertex + i];
      if dot(ledge.oneWay, vertex.normal) > best {
        best = dot(ledge.oneWay, vertex.normal);
        top = vertex;
      }
    }
    let up = rotate(ledgePose.rotation, top.normal);
    let base = dot(up, displacement(ledgePose, otherPose)) - dot(top.normal, top.point) - ledge.radius - other.radius;
    for (var i = 0u; i < other.vertexCount && best > ONE_WAY_COSINE; i++) {
      let level = base + dot(unrotate(otherPose.rotation, up), vertices[other.firstVertex + i].point);
      height = vec2f(min(height.x, level), dot(up, moved));
    }
  }
  return height;
}

// The same for whichever of two colliders is one-way. `moved` is how far B moved from A.
fn heightOf(a: Collider, poseA: Pose, b: Collider, poseB: Pose, moved: vec2f) -> vec2f {
  let overA = heightOver(a, poseA, b, poseB, moved);
  let overB = heightOver(b, poseB, a, poseA, -moved);
  return select(overB, overA, overA.x < overB.x);
}

// PASSING, with or without DROPPING, or 0 if the contact is solid. `former` are the last step's flags, `began` is
// what the visiting body was doing then, and `moved` is how far B moved from A in that step.
fn passageOf(former: u32, began: u32, a: Collider, poseA: Pose, b: Collider, poseB: Pose, normal: vec2f, gap: f32, moved: vec2f) -> u32 {
  let unit = unitOfBoth(a.flags, b.flags);
  let reach = SPECULATIVE_DISTANCE * unit;
  let least = FEATURE_TOLERANCE * unit;
  let height = heightOf(a, poseA, b, poseB, moved);
  let drops = (former & DROPPING) != 0 || a.dropsAt == plan.tick || b.dropsAt == plan.tick;
  if drops || ((began & DROPPING) != 0 && height.x - height.y <= reach) { return PASSING | DROPPING; }
  let isUnderWay = ((former & PASSING) != 0 && (gap < -reach || dot(normal, moved) > least))
    || (began != 0 && (height.x < -reach || height.y > least));
  let isSolid = isSolidToward(a, poseA.rotation, normal) && isSolidToward(b, poseB.rotation, -normal);
  return select(u32(PASSING), 0u, isSolid && !isUnderWay);
}
