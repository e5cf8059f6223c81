// What a thread does with one contact of colour `argument`. The kernel defines `takesPart` and `solve`.
//
// A coloured contact writes its dynamic bodies' velocities, and no two of a colour share one. A
// leftover writes no velocity: it adds its share to its bodies' sums atomically, in fixed point.

#import "../common/each.wgsl"
#import "../math/tame.wgsl"
#import "./fixed-point.wgsl"
#import "./motions.wgsl"

var<storage, read> constraints: array<StoredConstraint>;
var<storage, read> leftoverCounts: array<u32>;
var<storage, read_write> impulses: array<vec4f>;
var<storage, read_write> memos: array<Memo>;
var<storage, read_write> leftoverSums: array<array<atomic<u32>, 6>>;

// The two bodies as one contact sees them.
struct Sides {
  velocityA: vec3f,
  velocityB: vec3f,
  travelA: vec3f,
  travelB: vec3f,
  responseA: vec3f,
  responseB: vec3f,
}

fn impulsesAt(place: u32) -> Impulses {
  let stored = impulses[place];
  return Impulses(stored.xy, stored.z, stored.w);
}

fn speedAlong(sides: Sides, direction: vec2f, armA: f32, armB: f32) -> f32 {
  return rowSpeed(direction, armA, armB, sides.velocityA, sides.velocityB);
}

// The separation of each point now.
fn separationsOf(constraint: Constraint, sides: Sides) -> vec2f {
  let shift = dot(constraint.normal, sides.travelB.xy - sides.travelA.xy);
  return constraint.separations + shift + constraint.armsB * sides.travelB.z - constraint.armsA * sides.travelA.z;
}

fn applyImpulse(sides: ptr<function, Sides>, direction: vec2f, armA: f32, armB: f32, impulse: f32) {
  (*sides).velocityA -= (*sides).responseA * vec3f(direction, armA) * impulse;
  (*sides).velocityB += (*sides).responseB * vec3f(direction, armB) * impulse;
}

fn addToSum(body: u32, component: u32, value: f32) {
  let words = toFixed(value);
  let before = atomicAdd(&leftoverSums[body][2 * component], words.x);
  let high = words.y + u32(before + words.x < before);
  if high != 0 { atomicAdd(&leftoverSums[body][2 * component + 1], high); }
}

fn storeVelocity(body: u32, before: Motion, velocity: vec3f, parts: f32) {
  if before.inverseMass == 0.0 { return; }
  if argument == LEFTOVER {
    let share = (velocity - before.velocity) / parts;
    addToSum(body, 0, share.x);
    addToSum(body, 1, share.y);
    addToSum(body, 2, share.z);
  } else {
    setVelocity(body, velocity, before.inverseMass);
  }
}

fn solveContact(item: u32) {
  let place = status.colors[argument].start + item;
  if !takesPart(place) { return; }
  let constraint = unpackConstraint(constraints[place]);
  let a = motionOf(constraint.bodyA);
  let bodyB = constraint.bodyB & ~TALLIED;
  let b = motionOf(bodyB);
  var parts = vec2f(1.0);
  if argument == LEFTOVER { parts = vec2f(vec2u(leftoverCounts[constraint.bodyA], leftoverCounts[bodyB])); }
  var sides = Sides(a.velocity, b.velocity, a.travel, b.travel, responseOf(a, parts.x), responseOf(b, parts.y));
  solve(place, constraint, &sides);
  if !isTame(abs(sides.velocityA) + abs(sides.velocityB)) { return; }
  storeVelocity(constraint.bodyA, a, sides.velocityA, parts.x);
  storeVelocity(bodyB, b, sides.velocityB, parts.y);
}
