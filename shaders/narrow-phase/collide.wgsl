// One thread per listed pair: finds its manifold, unless it is dormant. Writes only its own pair and the contact whose place it
// claims atomically. Atomically too, it marks a resting body as due, and stamps bodies that pass through a one-way collider.

#import "../common/each-pair.wgsl"
#import "../sleep/wake-flags.wgsl"
#import "./contact-list.wgsl"
#import "./look-ahead.wgsl"
#import "./one-way.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> contacts: GrowingContacts;

// Whether a collider can be one of several pieces of a surface.
fn maySeam(collider: Collider) -> bool {
  return (collider.flags & (ON_DYNAMIC_BODY | HAS_SIBLINGS)) != ON_DYNAMIC_BODY;
}

// A place in the list. Once that is full, it is one that is in use.
fn claimContact(mayLieOnSeam: bool) -> u32 {
  let place = min(atomicAdd(&contacts.counts[u32(mayLieOnSeam)], 1u), plan.contactCapacity - 1);
  return select(place, plan.contactCapacity - 1 - place, mayLieOnSeam);
}

// For a pair with a simulated body. Returns the flags that it gains, with UNSEEN if it has found a contact.
fn collide(index: u32, former: u32, bodies: vec2u, states: vec2u) -> u32 {
  let a = colliders[pairs[index].colliderA];
  let b = colliders[pairs[index].colliderB];
  let poseA = poses[bodies.x];
  let poseB = poses[bodies.y];
  var collision = collisionOf(a, poseA, b, poseB, true);
  let manifold = collision.manifold;
  var flags = select(0u, RESTED, any(states == vec2u(RESTING)));
  if collision.isFound && ((a.flags | b.flags) & ONE_WAY) != 0 {
    let deltaPosition = activities[bodies.y].deltaPosition.xy - activities[bodies.x].deltaPosition.xy;
    // The body that meets the one-way collider says how it began, unless the contact has been solid.
    let stamp = atomicLoad(&bodyStates[select(bodies.x, bodies.y, (a.flags & ONE_WAY) != 0)].beganAt);
    let began = select(0u, PASSING | ((stamp & 1) * DROPPING), stamp / 2 == plan.tick && former >> SHRINK_SHIFT == APART);
    flags |= passageOf(former, began, a, poseA, b, poseB, manifold, deltaPosition);
    if (flags & PASSING) != 0 {
      collision.isFound = false;
      atomicStore(&bodyStates[bodies.x].passingAt, plan.tick);
      atomicStore(&bodyStates[bodies.y].passingAt, plan.tick);
    }
  }
  if collision.isFound {
    // A piece whose contact was switched off is no part of a surface.
    let slides = vec2(maySeam(b), maySeam(a)) & vec2((former & SWITCHED_OFF) == 0);
    let place = claimContact(any(slides));
    collision.contact.pair = index;
    contacts.items[place] = collision.contact;
    pairs[index].contact = place;
    if (flags & RESTED) != 0 { markDue(select(bodies.x, bodies.y, states.y == RESTING), false); }
    flags |= UNSEEN | select(0u, PINNED, any(states < vec2u(LABEL_LIMIT)))
      | select(0u, HAS_TWO_POINTS, manifold.point2.feature != NO_FEATURE)
      | select(0u, IS_CORNER, manifold.isCorner)
      | select(0u, AHEAD, collision.isAhead)
      | select(0u, RESISTS_ROLLING, a.rollingResistance + b.rollingResistance > 0.0)
      | select(0u, SLIDES_A, slides.x)
      | select(0u, SLIDES_B, slides.y);
  }
  return flags;
}

fn runOnPair(index: u32) {
  let stored = pairs[index].flags;
  let formerColor = pairs[index].color;
  let former = (stored & FORMER_FLAGS) | (formerColor << SHRINK_SHIFT);
  if pairs[index].former != former { pairs[index].former = former; }
  let bodies = vec2u(pairs[index].bodyA, pairs[index].bodyB);
  let states = vec2u(stateOf(bodies.x), stateOf(bodies.y));
  let isSolid = (stored & (SENSES | JOINT_FILTERED)) == 0;
  let isSimulated = any(((vec2u(stored) & vec2u(MOVABLE_A, MOVABLE_B)) != vec2u()) & (states == vec2u(AWAKE)));
  let wasTouching = (stored & TOUCHING) != 0 && plan.restartsTouches == 0 && plan.talliesImpulses != 0;
  var flags = (stored & (FIXED_FLAGS | MET)) | select(0u, WAS_TOUCHING, wasTouching);
  var color = u32(APART);
  var hasChanged = formerColor != APART || (stored & (MET | TOUCHING)) != 0;
  if isSolid && !isSimulated {
    flags |= DORMANT | (stored & (PASSING | DROPPING | SWITCHED_OFF | RESTED));
    color = formerColor;
    hasChanged &= (stored & DORMANT) == 0;
  } else if isSolid {
    flags |= collide(index, former, bodies, states);
  }
  let isReported = (flags & REPORTED) != 0 && (flags & (DORMANT | SENSES)) != 0 && plan.talliesImpulses != 0;
  if (flags & UNSEEN) != 0 {
    flags ^= UNSEEN;
    color = OVERFLOW;
  } else if hasChanged || isReported {
    contacts.items[claimContact(false)].pair = index;
  }
  if color != formerColor { pairs[index].color = color; }
  if flags != stored { pairs[index].flags = flags; }
}
