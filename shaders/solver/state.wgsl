// The solver's buffers. The CPU twin gives the equations. A velocity is (x, y, spin).

// A body during the substeps: one 32-byte read.
struct Motion {
  velocity: vec3f,
  inverseMass: f32,
  // How far the centre of mass has moved and the body has turned in this step.
  deltaPosition: vec3f,
  inverseInertia: f32,
}

// Whether an impulse between two bodies is more than rounding.
fn isPush(impulse: f32, a: Motion, b: Motion, unit: f32) -> bool {
  return impulse * (a.inverseMass + b.inverseMass) > MIN_PUSH_SPEED * unit;
}

const SLOT_MASK = (1u << RANK_SLOT_BITS) - 1;
const TWO_POINTS = 0x80000000u;
const IS_AHEAD = 0x40000000u;
const HAS_SURFACE_SPEED = 0x20000000u;
const TALLIED = 0x80000000u;
const SKIMS = 0x40000000u;

// What every iteration reads of a contact. The components of a vector belong to its two points.
struct Constraint {
  // With the bit TWO_POINTS if it has both, IS_AHEAD if its pair is AHEAD, and HAS_SURFACE_SPEED.
  bodyA: u32,
  // With the bit TALLIED if its pair is reported, and SKIMS; see the CPU twin.
  bodyB: u32,
  normal: vec2f,
  armsA: vec2f,
  armsB: vec2f,
  shockLevel: f32,
  rollingArm: f32,
  separations: vec2f,
  tangentArmA: f32,
  tangentArmB: f32,
  surfaceSpeed: f32,
  friction: f32,
}

// The same in whole vectors, as it is stored; see motions.wgsl. Most contacts need only two or three of them.
struct StoredConstraint {
  bodiesAndNormal: vec4u,
  // Each point's arms and separation, then the shock level or the surface speed.
  first: vec4f,
  second: vec4f,
  tangent: vec4f,
}

fn packConstraint(c: Constraint) -> StoredConstraint {
  return StoredConstraint(
    vec4u(c.bodyA, c.bodyB, bitcast<vec2u>(c.normal)),
    vec4f(c.armsA.x, c.armsB.x, c.separations.x, c.shockLevel),
    vec4f(c.armsA.y, c.armsB.y, c.separations.y, c.surfaceSpeed),
    vec4f(c.tangentArmA, c.tangentArmB, c.rollingArm, c.friction),
  );
}

fn unpackConstraint(stored: StoredConstraint) -> Constraint {
  let head = stored.bodiesAndNormal;
  let first = stored.first;
  let second = stored.second;
  let tangent = stored.tangent;
  return Constraint(
    head.x, head.y, bitcast<vec2f>(head.zw), vec2f(first.x, second.x), vec2f(first.y, second.y), first.w, tangent.z,
    vec2f(first.z, second.z), tangent.x, tangent.y, second.w, tangent.w,
  );
}

// What the iterations write. It stays until the next step has carried it over.
struct Impulses {
  normal: vec2f,
  tangent: f32,
  rolling: f32,
  // Each point's impulse so far in this step, N·s.
  totals: vec2f,
}

// The first four, as a pair holds them.
fn carriedOf(impulses: Impulses) -> vec4f {
  return vec4f(impulses.normal, impulses.tangent, impulses.rolling);
}

// What the iterations do not read. The next step matches points by its anchors and features. The rest is written only in a
// step with bounces, reports or contact kernels.
struct ColdData {
  anchors: vec4f,
  features: u32,
  restitution: f32,
  // How fast each point was closing before the step, or for a contact ahead when it struck, m/s. Zero for an absent point.
  approaches: vec2f,
  // If it is tallied: the two normal impulses and the tangent one, over the step so far, N·s.
  totals: vec3f,
  // A hash of its colliders, by which a collision takes its contacts in order.
  key: u32,
}

// How fast B's side of a row moves away from A's. With delta positions for velocities, how far it has.
fn rowSpeed(direction: vec2f, armA: f32, armB: f32, a: vec3f, b: vec3f) -> f32 {
  return dot(direction, b.xy - a.xy) + armB * b.z - armA * a.z;
}

// The same for the normal rows of both points.
fn pointSpeeds(normal: vec2f, armsA: vec2f, armsB: vec2f, a: vec3f, b: vec3f) -> vec2f {
  return dot(normal, b.xy - a.xy) + armsB * b.z - armsA * a.z;
}

// The change in (x, y, spin) per unit of impulse, for a body split into `parts`.
fn responseOf(motion: Motion, parts: f32) -> vec3f {
  return parts * vec3f(motion.inverseMass, motion.inverseMass, motion.inverseInertia);
}
