// Further flags: this side of the contact may be sliding over a seam.
const SLIDES_A = 0x80000u;
const SLIDES_B = 0x100000u;
// Its normal leads from one corner to another.
const IS_CORNER = 0x200000u;
// It had the flag TOUCHING as the step began.
const WAS_TOUCHING = 0x4000u;
// One of its colliders has a rolling resistance; or it has a restitution or a surface speed.
const RESISTS_ROLLING = 0x20000u;
const HAS_EXTRAS = 0x400000u;
// A point that is KEPT continues the other one of the last step.
const IS_SWAPPED = 0x40000u;
// This and BEARS_LOAD say which constraints lie side by side.
const HAS_TWO_POINTS = 0x800000u;
// The step must write its pair, even if that keeps its colour.
const HAS_CHANGED = 0x1000u;

// The flags that it has from its colliders.
const FIXED_FLAGS = MOVABLE_BOTH | SENSES | REPORTED | JOINT_FILTERED | (u32(MAX_SHRINK) << SHRINK_SHIFT);

// Two colliders whose boxes overlap. It keeps its slot while it lasts, and which slot that is has no effect on the motion.
// Until a step is certain to be taken, it is as the last one left it.
struct Pair {
  colliderA: u32,
  // The one of lower rank, which owns the pair.
  colliderB: u32,
  // NONE in a free slot, whose colour is APART.
  bodyA: u32,
  bodyB: u32,
  // MOVABLE_A and the rest, and its shrink. Those that do not last are current only if it is reported.
  flags: u32,
  // A colour, OVERFLOW, GHOST or APART.
  color: u32,
  features: u32,
  // If it is reported or tallied, and has a manifold: its place in the list of contacts. While it is new: the tick at which it was found.
  contact: u32,
  // What it ended its last solve with: two normal impulses, the tangent and the rolling one.
  impulses: vec4f,
  // Where its points were, to within FEATURE_TOLERANCE. Points whose features have changed are matched by these.
  anchors: vec4f,
}

// A list of an owner's pairs.
struct PairLink {
  // A slot plus one, or 0.
  next: u32,
  // Collider A, with the bit HAS_EDGES if neither is a circle.
  partner: u32,
}

const HAS_EDGES = 0x80000000u;

// Entry i of the stack of free slots, and of the list of the pairs that this step has dropped.
struct SparePair {
  free: u32,
  lost: u32,
}

struct PairTile {
  links: array<PairLink, TILE>,
  spares: array<SparePair, TILE>,
}

// Whether a pair has a manifold that reports show: a solid one, or one that is switched off.
fn hasManifold(color: u32, flags: u32) -> bool {
  return color < GHOST || (color == GHOST && (flags & SWITCHED_OFF) != 0);
}

fn isShared(flags: u32) -> bool {
  return (flags & MOVABLE_BOTH) == MOVABLE_BOTH;
}
