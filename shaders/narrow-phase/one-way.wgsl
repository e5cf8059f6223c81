// Contacts with one-way colliders; see the CPU twin.

#import "./manifold.wgsl"

// Whether a collider is solid to what lies along `direction` from it.
fn isSolidToward(collider: Collider, rotation: vec2f, direction: vec2f) -> bool {
  return (collider.flags & ONE_WAY) == 0 || dot(rotate(rotation, collider.oneWay), direction) >= ONE_WAY_COSINE;
}

// PASSING, with or without DROPPING, or 0 if the contact is solid. `former` are the last step's flags,
// and `deltaPosition` is how far B moved from A in that step.
fn passageOf(former: u32, a: Collider, poseA: Pose, b: Collider, poseB: Pose, manifold: Manifold, deltaPosition: vec2f) -> u32 {
  if (former & DROPPING) != 0 || a.dropsAt == plan.tick || b.dropsAt == plan.tick { return PASSING | DROPPING; }
  let normal = rotate(poseA.rotation, manifold.normal);
  let isUnderWay = deepestOf(manifold) < -SPECULATIVE_DISTANCE * plan.unit || dot(normal, deltaPosition) > FEATURE_TOLERANCE * plan.unit;
  if (former & PASSING) != 0 && isUnderWay { return PASSING; }
  let isSolid = isSolidToward(a, poseA.rotation, normal) && isSolidToward(b, poseB.rotation, -normal);
  return select(u32(PASSING), 0u, isSolid);
}
