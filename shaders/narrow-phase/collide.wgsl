// One thread per pair: finds its manifold, unless it is dormant. Writes only its own pair and the contact whose place it
// claims atomically, and stamps bodies that pass through a one-way collider, atomically and all alike.

#import "../broad-phase/pair-list.wgsl"
#import "../common/each-pair.wgsl"
#import "../sleep/wake-flags.wgsl"
#import "./contact-list.wgsl"
#import "./look-ahead.wgsl"
#import "./one-way.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read> activities: array<Activity>;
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

// For a pair with an awake body. Returns its flags.
fn collide(index: u32, former: u32, bodies: vec2u, isPinned: bool) -> u32 {
  let slots = vec2u(pairs[index].colliderA, pairs[index].colliderB);
  let a = colliders[slots.x];
  let b = colliders[slots.y];
  let poseA = poses[bodies.x];
  let poseB = poses[bodies.y];
  var collision = collisionOf(slots, a, poseA, b, poseB, true);
  let manifold = collision.manifold;
  var flags = former & ~u32(PASSING | DROPPING | SWITCHED_OFF | DORMANT);
  if collision.isFound && ((a.flags | b.flags) & ONE_WAY) != 0 {
    let deltaPosition = activities[bodies.y].deltaPosition.xy - activities[bodies.x].deltaPosition.xy;
    // The body that meets the one-way collider says how it began, unless the contact has been solid.
    let stamp = atomicLoad(&bodyStates[select(bodies.x, bodies.y, (a.flags & ONE_WAY) != 0)].beganAt);
    let began = select(0u, PASSING | ((stamp & 1) * DROPPING), stamp / 2 == plan.tick && (former & HAD_CONTACT) == 0);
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
    pairs[index].color = OVERFLOW;
    flags |= select(0u, PINNED, isPinned)
      | select(0u, HAS_TWO_POINTS, manifold.point2.feature != NO_FEATURE)
      | select(0u, IS_CORNER, manifold.isCorner)
      | select(0u, AHEAD, collision.isAhead)
      | select(0u, RESISTS_ROLLING, a.rollingResistance + b.rollingResistance > 0.0)
      | select(0u, SLIDES_A, slides.x)
      | select(0u, SLIDES_B, slides.y);
  }
  return flags;
}

fn run(index: u32) {
  let former = pairs[index].flags;
  let bodies = vec2u(pairs[index].bodyA, pairs[index].bodyB);
  let islands = vec2u(woken(activities[bodies.x].island), woken(activities[bodies.y].island));
  let isSolid = (former & (SENSES | JOINT_FILTERED)) == 0;
  let isAwake = any(((vec2u(former) & vec2u(MOVABLE_A, MOVABLE_B)) != vec2u()) & (islands == vec2u(AWAKE)));
  var flags = former & ~u32(DORMANT);
  if isSolid && !isAwake {
    flags |= DORMANT;
    if (former & (DORMANT | HAD_CONTACT)) == HAD_CONTACT {
      contacts.items[claimContact(false)].pair = index;
    } else if pairs[index].color < GHOST {
      atomicAdd(&contacts.dormantCount, 1u);
    }
  } else {
    if flags != former { pairs[index].color = APART; }
    if isSolid { flags = collide(index, former, bodies, any(islands < vec2u(GONE))); }
  }
  if flags != former { pairs[index].flags = flags; }
}
