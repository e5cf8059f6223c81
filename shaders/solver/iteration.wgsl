// What a thread does with one contact of colour `argument`. The kernel defines `takesPart`, `solve` and MOVES_BODIES.
//
// A coloured contact writes its dynamic bodies' velocities, and no two of a colour share one. An
// overflow constraint writes no velocity: it adds its share to its bodies' sums atomically, in fixed point.

#import "../common/each.wgsl"
#import "../math/finite.wgsl"
#import "./motions.wgsl"
#import "./overflow.wgsl"

var<storage, read> constraints: array<StoredConstraint>;
var<storage, read_write> impulses: array<Impulses>;
var<storage, read_write> coldData: array<ColdData>;

// The two bodies as one contact sees them.
struct Sides {
  velocityA: vec3f,
  velocityB: vec3f,
  deltaA: vec3f,
  deltaB: vec3f,
  responseA: vec3f,
  responseB: vec3f,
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

fn storeSide(body: u32, before: Motion, velocity: vec3f, deltaPosition: vec3f, parts: f32) {
  if before.inverseMass == 0.0 { return; }
  let hasMoved = MOVES_BODIES && any(deltaPosition != before.deltaPosition);
  if argument == OVERFLOW {
    addOverflowSum(body, VELOCITY_SUM, (velocity - before.velocity) / parts);
    if hasMoved { addOverflowSum(body, POSITION_SUM, (deltaPosition - before.deltaPosition) / parts); }
  } else {
    setVelocity(body, velocity, before.inverseMass);
    if hasMoved { setDeltaPosition(body, deltaPosition, before.inverseInertia); }
  }
}

fn solveContact(item: u32) {
  let constraintIndex = status.colors[argument].start + item;
  if !takesPart(constraintIndex) { return; }
  let constraint = unpackConstraint(constraints[constraintIndex]);
  let bodyA = constraint.bodyA & ~(TWO_POINTS | IS_AHEAD);
  let bodyB = constraint.bodyB & ~(TALLIED | SKIMS);
  let a = motionOf(bodyA);
  let b = motionOf(bodyB);
  var parts = vec2f(1.0);
  if argument == OVERFLOW { parts = vec2f(vec2u(overflowCountOf(bodyA), overflowCountOf(bodyB))); }
  var sides = Sides(a.velocity, b.velocity, a.deltaPosition, b.deltaPosition, responseOf(a, parts.x), responseOf(b, parts.y));
  solve(constraintIndex, constraint, &sides);
  if !isInRange(abs(sides.velocityA) + abs(sides.velocityB)) { return; }
  storeSide(bodyA, a, sides.velocityA, sides.deltaA, parts.x);
  storeSide(bodyB, b, sides.velocityB, sides.deltaB, parts.y);
}
