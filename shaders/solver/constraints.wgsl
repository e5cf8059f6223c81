// The constraints as they are stored. The iterations read them 14 times a step, so they are packed: what every contact needs is in
// 32 bytes, with its geometry to five digits or more. The impulses are whole f32, and both bodies get the same one, so momentum is still kept.

#import "../common/shrink.wgsl"
#import "./state.wgsl"
#import { Constraint }

const SLOT_MASK = (1u << RANK_SLOT_BITS) - 1;
// Above A's slot.
const TWO_POINTS = 0x80000000u;
const HAS_SURFACE_SPEED = 0x40000000u;
const IS_AHEAD = 0x20000000u;
// It began the step with a load.
const HAS_START_LOAD = 0x2000000u;
// It has borne a load in this step. Until then its impulses are not read.
const HAS_PUSHED = 0x10000000u;
const TALLIED = 0x8000000u;
const IS_MUTED = 0x4000000u;

// A rolling arm is stored as this many times its length, so that a grain's is no subnormal f16.
const ROLLING_STEPS = 256.0;

// Whole vectors; see motions.wgsl.
struct StoredConstraint {
  // A's slot, with the flags; B's, with the shrink; the normal; and the separation. With HAS_START_LOAD, the last two each end in a byte of that.
  head: vec4u,
  // Each body's normal arm and tangent arm, as multiples of its scale. Below those are the exponents of the two scales, the rolling arm,
  // and the two halves of the friction.
  arms: vec4u,
}

// The bits below an arm.
const LOW_BITS = 13u;
const LOW_MASK = (1u << LOW_BITS) - 1;

struct ConstraintTile {
  rows: array<StoredConstraint, TILE>,
  // With TWO_POINTS or HAS_SURFACE_SPEED: how much longer the second point's arms are, its separation, the surface speed, and its impulse.
  seconds: array<vec4f, TILE>,
  // The first point's impulse, the tangent one and the rolling one.
  impulses: array<array<f32, 3>, TILE>,
}

var<storage, read_write> constraints: array<ConstraintTile>;

fn storedAt(index: u32) -> StoredConstraint {
  return constraints[index / TILE].rows[index % TILE];
}

fn setHead(index: u32, head: u32) {
  constraints[index / TILE].rows[index % TILE].head.x = head;
}

fn bodiesOf(stored: StoredConstraint) -> vec2u {
  return stored.head.xy & vec2u(SLOT_MASK);
}

// Its shrink, where a pair's flags have it.
fn shrinkFlagsOf(stored: StoredConstraint) -> u32 {
  return stored.head.y & ~SLOT_MASK;
}

// The smaller component in 22 bits. The next two say which that is, and give the sign of the other.
fn packNormal(normal: vec2f) -> u32 {
  let isSteep = abs(normal.y) > abs(normal.x);
  let parts = select(normal.yx, normal, isSteep);
  return (bitcast<u32>(i32(round(parts.x * 2097152.0))) << 10) | select(0u, 0x200u, isSteep) | select(0u, 0x100u, parts.y < 0.0);
}

fn unpackNormal(word: u32) -> vec2f {
  let small = f32(bitcast<i32>(word) >> 10) / 2097152.0;
  let parts = vec2f(small, select(1.0, -1.0, (word & 0x100) != 0) * sqrt(1.0 - small * small));
  return select(parts.yx, parts, (word & 0x200) != 0);
}

// The scales of the four arms. An exponent e has six bits, and stands for 2^(e - 50).
fn scalesOf(exponents: vec2u) -> vec4f {
  return bitcast<vec2f>((exponents + 77) << vec2u(23)).xxyy;
}

// A float that has no sign, rounded to its highest `count` bits.
fn packPositive(value: f32, count: u32) -> u32 {
  return ((bitcast<u32>(value) << 1) + (0x80000000u >> count)) >> (32 - count);
}

fn unpackPositive(bits: u32, count: u32) -> f32 {
  return bitcast<f32>(bits << (31 - count));
}

fn storeImpulses(index: u32, impulses: Carried, hasTwo: bool) {
  constraints[index / TILE].impulses[index % TILE] = array(impulses.normalImpulse1, impulses.tangentImpulse, impulses.rollingImpulse);
  if hasTwo { constraints[index / TILE].seconds[index % TILE].w = impulses.normalImpulse2; }
}

// `bodies` have their flags, but for those that follow from the constraint.
fn storeConstraint(index: u32, c: Constraint, bodies: vec2u) {
  let arms = vec4f(c.row1.armA, c.tangentRow.armA, c.row1.armB, c.tangentRow.armB);
  // The finest scales at which they fit.
  let exponents = clamp((bitcast<vec2u>(max(abs(arms.xz), abs(arms.yw))) + 0x40) >> vec2u(23), vec2u(94), vec2u(157)) - 94;
  let load = packPositive(c.startLoad, 16);
  let friction = packPositive(c.friction, 2 * LOW_BITS);
  // An f16, with no sign and without its last two bits.
  let rollingArm = (pack2x16float(vec2f(min(ROLLING_STEPS * c.rollingArm / unitOf(bodies.y), 32768.0), 0.0)) + 2) >> 2;
  let flags = select(0u, HAS_SURFACE_SPEED, c.surfaceSpeed != 0.0) | select(0u, HAS_START_LOAD | HAS_PUSHED, load != 0);
  let separation = bitcast<u32>(c.row1.separation);
  constraints[index / TILE].rows[index % TILE] = StoredConstraint(
    vec4u(bodies.x | flags, bodies.y, packNormal(c.normal) | (load >> 8), select(separation, ((separation + 0x80) & ~0xffu) | (load & 0xff), load != 0)),
    (bitcast<vec4u>(vec4i(round(arms / scalesOf(exponents)))) << vec4u(LOW_BITS))
      | (vec4u(64 * exponents.x + exponents.y, rollingArm, friction >> LOW_BITS, friction) & vec4u(LOW_MASK)),
  );
  if ((bodies.x | flags) & (TWO_POINTS | HAS_SURFACE_SPEED)) != 0 {
    constraints[index / TILE].seconds[index % TILE] = vec4f(c.row2.armB - c.row1.armB, c.row2.separation, c.surfaceSpeed, c.row2.impulse);
  }
  storeImpulses(index, Carried(c.row1.impulse, 0.0, c.tangentRow.impulse, c.rollingImpulse), false);
}

// Its rows have a mass of 1 or 0, until they are weighed; and totals of 0.
fn constraintOf(index: u32, stored: StoredConstraint) -> Constraint {
  let flags = stored.head.x;
  let loadBytes = stored.head.zw & vec2u(select(0u, 0xffu, (flags & HAS_START_LOAD) != 0));
  let separation = bitcast<f32>(stored.head.w ^ loadBytes.y);
  var second = vec4f(0.0, separation, 0.0, 0.0);
  if (flags & (TWO_POINTS | HAS_SURFACE_SPEED)) != 0 { second = constraints[index / TILE].seconds[index % TILE]; }
  var impulses: array<f32, 3>;
  if (flags & HAS_PUSHED) != 0 { impulses = constraints[index / TILE].impulses[index % TILE]; }
  let low = stored.arms & vec4u(LOW_MASK);
  let arms = vec4f(bitcast<vec4i>(stored.arms) >> vec4u(LOW_BITS)) * scalesOf(vec2u(low.x / 64, low.x % 64));
  return Constraint(
    unpackNormal(stored.head.z), unpackPositive((low.z << LOW_BITS) | low.w, 2 * LOW_BITS),
    unpackPositive((loadBytes.x << 8) | loadBytes.y, 16), f32((flags & IS_MUTED) != 0), speedScaleOf(stored.head.y),
    Row(arms.x, arms.z, 1.0, impulses[0], 0.0, separation),
    Row(arms.x + second.x, arms.z + second.x, f32((flags & TWO_POINTS) != 0), second.w, 0.0, second.y),
    Row(arms.y, arms.w, 1.0, impulses[1], 0.0, 0.0),
    second.z, unpack2x16float(low.y << 2).x * unitOf(stored.head.y) / ROLLING_STEPS, impulses[2], Weights(),
  );
}
