// The solver's buffers. A velocity is (x, y, spin), and a `Motion` is one 32-byte read.

#import "../math/vec2.wgsl"
#import "../common/step.wgsl"
#import { Carried, Motion, Constraint }

// Whether an impulse between two bodies is more than rounding.
fn isPush(impulse: f32, a: Motion, b: Motion, unit: f32) -> bool {
  return impulse * (a.inverseMass + b.inverseMass) > MIN_PUSH_SPEED * unit;
}

const SLOT_MASK = (1u << RANK_SLOT_BITS) - 1;
const TWO_POINTS = 0x80000000u;
const IS_AHEAD = 0x40000000u;
const HAS_SURFACE_SPEED = 0x20000000u;
const TALLIED = 0x80000000u;
const IS_MUTED = 0x40000000u;

// What the iterations read of a `Constraint`, in whole vectors; see motions.wgsl. Most contacts need only two or three of them.
struct StoredConstraint {
  // A's slot has the bits TWO_POINTS, IS_AHEAD and HAS_SURFACE_SPEED. B's has TALLIED if its pair is reported, IS_MUTED, and next to the slot its shrink.
  bodiesAndNormal: vec4u,
  // Each point's arms and separation, then the start load or the surface speed.
  first: vec4f,
  second: vec4f,
  tangent: vec4f,
}

fn packConstraint(c: Constraint, bodies: vec2u) -> StoredConstraint {
  return StoredConstraint(
    vec4u(bodies.x | select(0u, HAS_SURFACE_SPEED, c.surfaceSpeed != 0.0), bodies.y, bitcast<vec2u>(c.normal)),
    vec4f(c.row1.armA, c.row1.armB, c.row1.separation, c.startLoad),
    vec4f(c.row2.armA, c.row2.armB, c.row2.separation, c.surfaceSpeed),
    vec4f(c.tangentRow.armA, c.tangentRow.armB, c.rollingArm, c.friction),
  );
}

// Its rows have a mass of 1 or 0, until they are weighed.
fn unpackConstraint(stored: StoredConstraint, impulses: Impulses, speedScale: f32) -> Constraint {
  let head = stored.bodiesAndNormal;
  let first = stored.first;
  let second = stored.second;
  let tangent = stored.tangent;
  return Constraint(
    bitcast<vec2f>(head.zw), tangent.w, first.w, f32((head.y & IS_MUTED) != 0), speedScale,
    Row(first.x, first.y, 1.0, impulses.normal.x, impulses.totals.x, first.z),
    Row(second.x, second.y, f32((head.x & TWO_POINTS) != 0), impulses.normal.y, impulses.totals.y, second.z),
    Row(tangent.x, tangent.y, 1.0, impulses.tangent, 0.0, 0.0),
    second.w, tangent.z, impulses.rolling,
  );
}

// A stored constraint's shrink, where a pair's flags have it.
fn shrinkFlagsOf(stored: StoredConstraint) -> u32 {
  return ((stored.bodiesAndNormal.y >> RANK_SLOT_BITS) & 31) << SHRINK_SHIFT;
}

// The arms of a stored constraint's three rows on one of its bodies.
fn armsOn(stored: StoredConstraint, side: u32) -> vec3f {
  return vec3f(stored.first[side], stored.second[side], stored.tangent[side]);
}

// What the iterations write. It stays until the next step has carried it over.
struct Impulses {
  normal: vec2f,
  tangent: f32,
  rolling: f32,
  // Each point's impulse so far in this step, N·s.
  totals: vec2f,
}

fn vectorOf(kept: Impulses) -> vec4f {
  return vec4f(kept.normal, kept.tangent, kept.rolling);
}

fn carriedOf(vector: vec4f) -> Carried {
  return Carried(vector.x, vector.y, vector.z, vector.w);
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

// How fast B's side of a contact's three rows moves away from A's. With delta positions for velocities, how far it has.
fn rowSpeeds(normal: vec2f, armsA: vec3f, armsB: vec3f, a: vec3f, b: vec3f) -> vec3f {
  let linear = b.xy - a.xy;
  return vec3f(vec2f(dot(normal, linear)), cross2(normal, linear)) + armsB * b.z - armsA * a.z;
}
