// What a thread does with one contact of colour `argument`. The kernel defines `takesPart` and `solve`.
//
// A coloured contact writes its dynamic bodies' velocities, and no two of a colour share one. An
// overflow constraint writes no velocity: it adds its share to its bodies' sums atomically, in fixed point.

#import "../common/each.wgsl"
#import "../math/finite.wgsl"
#import "./motions.wgsl"
#import "./overflow.wgsl"

var<storage, read> constraints: array<StoredConstraint>;
var<storage, read_write> impulses: array<vec4f>;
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

fn impulsesAt(constraintIndex: u32) -> Impulses {
  let stored = impulses[constraintIndex];
  return Impulses(stored.xy, stored.z, stored.w);
}

fn speedAlong(sides: Sides, direction: vec2f, armA: f32, armB: f32) -> f32 {
  return rowSpeed(direction, armA, armB, sides.velocityA, sides.velocityB);
}

// The separation of each point now.
fn separationsOf(constraint: Constraint, sides: Sides) -> vec2f {
  let shift = dot(constraint.normal, sides.deltaB.xy - sides.deltaA.xy);
  return constraint.separations + shift + constraint.armsB * sides.deltaB.z - constraint.armsA * sides.deltaA.z;
}

fn applyImpulse(sides: ptr<function, Sides>, direction: vec2f, armA: f32, armB: f32, impulse: f32) {
  (*sides).velocityA -= (*sides).responseA * vec3f(direction, armA) * impulse;
  (*sides).velocityB += (*sides).responseB * vec3f(direction, armB) * impulse;
}

fn storeVelocity(body: u32, before: Motion, velocity: vec3f, parts: f32) {
  if before.inverseMass == 0.0 { return; }
  if argument == OVERFLOW {
    let share = (velocity - before.velocity) / parts;
    addToSum(body, 0, share.x);
    addToSum(body, 1, share.y);
    addToSum(body, 2, share.z);
  } else {
    setVelocity(body, velocity, before.inverseMass);
  }
}

fn solveContact(item: u32) {
  let constraintIndex = status.colors[argument].start + item;
  if !takesPart(constraintIndex) { return; }
  let constraint = unpackConstraint(constraints[constraintIndex]);
  let a = motionOf(constraint.bodyA);
  let bodyB = constraint.bodyB & ~TALLIED;
  let b = motionOf(bodyB);
  var parts = vec2f(1.0);
  if argument == OVERFLOW { parts = vec2f(vec2u(overflowCountOf(constraint.bodyA), overflowCountOf(bodyB))); }
  var sides = Sides(a.velocity, b.velocity, a.deltaPosition, b.deltaPosition, responseOf(a, parts.x), responseOf(b, parts.y));
  solve(constraintIndex, constraint, &sides);
  if !isInRange(abs(sides.velocityA) + abs(sides.velocityB)) { return; }
  storeVelocity(constraint.bodyA, a, sides.velocityA, parts.x);
  storeVelocity(bodyB, b, sides.velocityB, parts.y);
}
