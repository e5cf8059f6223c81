// Further flags: this side of the contact may be sliding over a seam.
const SLIDES_A = 0x80000u;
const SLIDES_B = 0x100000u;
// Its normal leads from one corner to another.
const IS_CORNER = 0x200000u;
// It had the flag TOUCHING as the step began.
const WAS_TOUCHING = 0x4000u;
// One of its colliders has a rolling resistance.
const RESISTS_ROLLING = 0x20000u;
// Its contact was made again, and starts with no impulse.
const WEDGED = 0x400000u;
// These two say which constraints lie side by side.
const HAS_TWO_POINTS = 0x800000u;
const BEARS_LOAD = 0x1000000u;

// The flags that it has from its colliders, and those that a step must be able to put back.
const FIXED_FLAGS = MOVABLE_BOTH | SENSES | REPORTED | JOINT_FILTERED | (u32(MAX_SHRINK) << SHRINK_SHIFT);
const FORMER_FLAGS = u32(LASTING_FLAGS | UNSEEN);

// Two colliders whose boxes overlap. It keeps its slot while it lasts, and which slot that is has no effect on the motion.
struct Pair {
  colliderA: u32,
  // The one of lower rank, which owns the pair.
  colliderB: u32,
  // NONE in a free slot, whose colour is APART.
  bodyA: u32,
  bodyB: u32,
  // MOVABLE_A and the rest, and its shrink.
  flags: u32,
  // A colour, OVERFLOW, GHOST or APART.
  color: u32,
  // Its owner's next pair, plus one; or 0.
  next: u32,
  // Its FORMER_FLAGS as the step began, and in place of the shrink its colour then.
  former: u32,
  // What it starts the step from, or has while it is dormant: two normal impulses, the tangent and the rolling one.
  impulses: vec4f,
  // In turn: its index among its block's contacts of its colour and kind; and the index of its constraint. While it is dormant, its features.
  constraintIndex: u32,
  // The index of its entry in the list of contacts, if it has a manifold and is not dormant.
  contact: u32,
  // If it is RESTED, see `Rest`. The second word has the skew, the drag and the strain, in a signed byte each.
  restLoad: f32,
  restBytes: u32,
}

// Entry i of the stack of free slots, and of the list of the pairs that this step has dropped.
struct SparePair {
  free: u32,
  lost: u32,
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
