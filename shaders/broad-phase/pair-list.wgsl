// Further flags: this side of the contact may be sliding over a seam.
const SLIDES_A = 0x80000u;
const SLIDES_B = 0x100000u;
// Its normal leads from one corner to another.
const IS_CORNER = 0x200000u;
// It had the flag TOUCHING in the last step's list.
const WAS_TOUCHING = 0x4000u;
// One of its colliders has a rolling resistance.
const RESISTS_ROLLING = 0x20000u;
// It had a solid contact, or a ghost, in the last step.
const HAD_CONTACT = 0x40000u;
// Its contact was made again, and starts with no impulse.
const WEDGED = 0x400000u;
// These two say which constraints lie side by side.
const HAS_TWO_POINTS = 0x800000u;
const BEARS_LOAD = 0x1000000u;

// Two colliders whose boxes overlap. The order of the list has no effect on the motion.
struct Pair {
  colliderA: u32,
  // The one of lower rank, which owns the pair.
  colliderB: u32,
  bodyA: u32,
  bodyB: u32,
  // MOVABLE_A and the rest, and its shrink.
  flags: u32,
  // A colour, OVERFLOW, GHOST or APART.
  color: u32,
  // In turn: its index in the last step's list or NONE; its index among its
  // block's contacts of its colour and kind; and the index of its constraint.
  constraintIndex: u32,
  // The index of its contact. While it is dormant it has none, and keeps its features here.
  contact: u32,
  // The bits of the impulses that it starts from: two normal, tangent and rolling. Until those are carried over, the
  // first two are its sides' links in the seam table, and the third is the collision to force on it, or NONE.
  impulses: array<u32, 4>,
}

fn impulsesOf(pair: Pair) -> vec4f {
  return bitcast<vec4f>(vec4u(pair.impulses[0], pair.impulses[1], pair.impulses[2], pair.impulses[3]));
}

// Whether it has a manifold that reports show: a solid one, or one that is switched off.
fn hasManifold(pair: Pair) -> bool {
  return pair.color < GHOST || (pair.color == GHOST && (pair.flags & SWITCHED_OFF) != 0);
}

// How many times its tolerances are halved.
fn shrinkOf(pair: Pair) -> u32 {
  return pair.flags >> SHRINK_SHIFT;
}

fn isShared(pair: Pair) -> bool {
  return (pair.flags & MOVABLE_BOTH) == MOVABLE_BOTH;
}

// The pairs that one collider owns lie together.
struct PairRange {
  start: u32,
  count: u32,
}
