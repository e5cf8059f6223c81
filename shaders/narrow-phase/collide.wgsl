// One thread per pair: finds its manifold, unless it is dormant. Writes only its own pair and contact,
// and stamps bodies that pass through a one-way collider, atomically and all alike.

#import "../broad-phase/pair-list.wgsl"
#import "../common/each-pair.wgsl"
#import "../sleep/wake-flags.wgsl"
#import "./look-ahead.wgsl"
#import "./one-way.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read> activities: array<Activity>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> contacts: array<Contact>;

// Whether a collider can be one of several pieces of a surface.
fn maySeam(collider: Collider) -> bool {
  return (collider.flags & (ON_DYNAMIC_BODY | HAS_SIBLINGS)) != ON_DYNAMIC_BODY;
}

fn run(index: u32) {
  let former = pairs[index].flags;
  if (former & (SENSES | JOINT_FILTERED)) != 0 { return; }
  let bodies = vec2u(pairs[index].bodyA, pairs[index].bodyB);
  let islands = vec2u(woken(activities[bodies.x].island), woken(activities[bodies.y].island));
  if !any(((vec2u(former) & vec2u(MOVABLE_A, MOVABLE_B)) != vec2u()) & (islands == vec2u(AWAKE))) {
    pairs[index].flags = former | DORMANT;
    return;
  }

  let slots = vec2u(pairs[index].colliderA, pairs[index].colliderB);
  let a = colliders[slots.x];
  let b = colliders[slots.y];
  let poseA = poses[bodies.x];
  let poseB = poses[bodies.y];
  let collision = collisionOf(slots, a, poseA, b, poseB, true);
  let manifold = collision.manifold;
  let flags = former & ~u32(PASSING | DROPPING | SWITCHED_OFF);
  if flags != former { pairs[index].flags = flags; }
  if !collision.isFound { return; }
  if ((a.flags | b.flags) & ONE_WAY) != 0 {
    let deltaPosition = activities[bodies.y].deltaPosition.xy - activities[bodies.x].deltaPosition.xy;
    // The body that meets the one-way collider says how it began, unless the contact has been solid.
    let stamp = atomicLoad(&bodyStates[select(bodies.x, bodies.y, (a.flags & ONE_WAY) != 0)].beganAt);
    let began = select(0u, PASSING | ((stamp & 1) * DROPPING), stamp / 2 == plan.tick && (former & HAD_CONTACT) == 0);
    let passage = passageOf(former, began, a, poseA, b, poseB, manifold, deltaPosition);
    if passage != 0 {
      pairs[index].flags = flags | passage;
      atomicStore(&bodyStates[bodies.x].passingAt, plan.tick);
      atomicStore(&bodyStates[bodies.y].passingAt, plan.tick);
      return;
    }
  }

  contacts[index] = collision.contact;
  pairs[index].features = NONE;
  pairs[index].color = OVERFLOW;
  pairs[index].flags = flags
    | select(0u, PINNED, any(islands < vec2u(GONE)))
    | select(0u, IS_CORNER, manifold.isCorner)
    | select(0u, AHEAD, collision.isAhead)
    | select(0u, RESISTS_ROLLING, a.rollingResistance + b.rollingResistance > 0.0)
    | select(0u, SLIDES_A, maySeam(b))
    | select(0u, SLIDES_B, maySeam(a));
}
