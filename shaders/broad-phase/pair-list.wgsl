// Which of a pair's bodies are dynamic.
const MOVABLE_A = 1u;
const MOVABLE_B = 2u;
const MOVABLE_BOTH = 3u;

// Two colliders whose boxes overlap. The order of the list has no effect on the motion.
struct Pair {
  colliderA: u32,
  // The one of lower rank, which owns the pair.
  colliderB: u32,
  bodyA: u32,
  bodyB: u32,
  movable: u32,
  // A colour, LEFTOVER or APART.
  color: u32,
  // Its constraint's index. Until the constraint is made, its place among its block's of that colour.
  place: u32,
}

// The pairs that one collider owns lie together.
struct PairRange {
  start: u32,
  count: u32,
}
