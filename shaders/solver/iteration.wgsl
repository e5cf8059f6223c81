// What the iterations share: one contact and its two bodies, as a thread holds them.

#import "../common/status.wgsl"
#import "../math/finite.wgsl"
#import "./motions.wgsl"

var<storage, read> constraints: array<StoredConstraint>;
var<storage, read_write> impulses: array<Impulses>;

// The two bodies as one contact sees them.
struct Sides {
  velocityA: vec3f,
  velocityB: vec3f,
  deltaA: vec3f,
  deltaB: vec3f,
  responseA: vec3f,
  responseB: vec3f,
}

// A contact in hand. Its constraint lacks the tangent's row, which an idle one never needs.
struct InHand {
  index: u32,
  bodies: vec2u,
  constraint: Constraint,
  impulses: Impulses,
  a: Motion,
  b: Motion,
}

fn takeUp(index: u32) -> InHand {
  let head = constraints[index].bodiesAndNormal;
  let first = constraints[index].first;
  var second = vec4f(first.xyz, 0.0);
  if (head.x & (TWO_POINTS | HAS_SURFACE_SPEED)) != 0 { second = constraints[index].second; }
  let bodies = head.xy & vec2u(SLOT_MASK);
  let constraint = unpackConstraint(StoredConstraint(head, first, second, vec4f()));
  return InHand(index, bodies, constraint, impulses[index], motionOf(bodies.x), motionOf(bodies.y));
}

fn wholeConstraintOf(hand: InHand) -> Constraint {
  var stored = packConstraint(hand.constraint);
  stored.tangent = constraints[hand.index].tangent;
  return unpackConstraint(stored);
}

// For bodies that are split into so many parts.
fn sidesOf(hand: InHand, parts: vec2f) -> Sides {
  let a = hand.a;
  let b = hand.b;
  return Sides(a.velocity, b.velocity, a.deltaPosition, b.deltaPosition, responseOf(a, parts.x), responseOf(b, parts.y));
}

// Of the two normal rows. An absent point has none, kg.
fn massesOf(constraint: Constraint, sides: Sides) -> vec2f {
  let responses = sides.responseA.x + sides.responseB.x
    + sides.responseA.z * constraint.armsA * constraint.armsA + sides.responseB.z * constraint.armsB * constraint.armsB;
  return select(vec2f(), 1.0 / responses, vec2(true, (constraint.bodyA & TWO_POINTS) != 0));
}

// A contact with a body that cannot yield is stiffer.
fn softnessOf(sides: Sides) -> Softness {
  if sides.responseA.x == 0.0 || sides.responseB.x == 0.0 { return plan.anchoredSoftness; }
  return plan.softness;
}

fn speedAlong(sides: Sides, direction: vec2f, armA: f32, armB: f32) -> f32 {
  return rowSpeed(direction, armA, armB, sides.velocityA, sides.velocityB);
}

// The separation of each point now.
fn separationsOf(constraint: Constraint, sides: Sides) -> vec2f {
  return constraint.separations + pointSpeeds(constraint.normal, constraint.armsA, constraint.armsB, sides.deltaA, sides.deltaB);
}

fn applyImpulse(sides: ptr<function, Sides>, direction: vec2f, armA: f32, armB: f32, impulse: f32) {
  (*sides).velocityA -= (*sides).responseA * vec3f(direction, armA) * impulse;
  (*sides).velocityB += (*sides).responseB * vec3f(direction, armB) * impulse;
}

fn applyTwist(sides: ptr<function, Sides>, impulse: f32) {
  applyImpulse(sides, vec2f(), 1.0, 1.0, impulse);
}

// A body that is running away takes no other with it.
fn areSound(sides: Sides) -> bool {
  return isInRange(abs(sides.velocityA) + abs(sides.velocityB));
}

fn storeSide(body: u32, before: Motion, velocity: vec3f, deltaPosition: vec3f) {
  if before.inverseMass != 0.0 {
    setVelocity(body, velocity, before.inverseMass);
    if any(deltaPosition != before.deltaPosition) { setDeltaPosition(body, deltaPosition, before.inverseInertia); }
  }
}

// A coloured contact writes its dynamic bodies' motions, and no two of a colour share one.
fn storeSides(hand: InHand, sides: Sides) {
  storeSide(hand.bodies.x, hand.a, sides.velocityA, sides.deltaA);
  storeSide(hand.bodies.y, hand.b, sides.velocityB, sides.deltaB);
}
