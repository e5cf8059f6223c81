// One thread per listed pair: finds its manifold, unless it is dormant. Writes only the contact whose place it claims
// atomically. Atomically too, it marks a resting body as due.

#import "../common/each-pair.wgsl"
#import "../sleep/wake-flags.wgsl"
#import "./carry.wgsl"
#import "./look-ahead.wgsl"
#import "./write-contact.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read> pairs: array<Pair>;
var<storage, read_write> contacts: GrowingContacts;

// The thread's pair; its place in the list of contacts, or NONE; and the flags of the contact that is there.
var<private> ownPair: u32;
var<private> ownPlace: u32;
var<private> ownFlags: u32;

// Whether a collider can be one of several pieces of a surface.
fn maySeam(slot: u32) -> bool {
  return (colliders[slot].flags & (ON_DYNAMIC_BODY | HAS_SIBLINGS)) != ON_DYNAMIC_BODY;
}

// Once the list is full, the place is one that is in use.
fn claimPlace(mayLieOnSeam: bool) {
  if ownPlace == NONE {
    let place = min(atomicAdd(&contacts.counts[u32(mayLieOnSeam)], 1u), plan.contactCapacity - 1);
    ownPlace = select(place, plan.contactCapacity - 1 - place, mayLieOnSeam);
  }
}

fn keepContact(contact: Contact, slots: vec2u, flags: u32) {
  let a = slots.x;
  let b = slots.y;
  // A piece whose contact was switched off is no part of a surface.
  let slides = vec2(maySeam(b), maySeam(a)) & vec2((pairs[ownPair].flags & SWITCHED_OFF) == 0);
  claimPlace(any(slides));
  ownFlags = flags | storeContact(ownPlace, contact) | matchPoints(ownPair, contact)
    | select(0u, SLIDES_A, slides.x)
    | select(0u, SLIDES_B, slides.y)
    | select(0u, RESISTS_ROLLING, colliders[a].rollingResistance + colliders[b].rollingResistance > 0.0);
}

// `flags` are those of this step. To spare registers, it reads the pair afresh.
fn writeEntry(flags: u32, isFound: bool, isRestingB: bool) {
  let index = min(ownPair, plan.pairCapacity);
  let formerColor = pairs[index].color;
  var color = select(u32(APART), formerColor, (flags & DORMANT) != 0);
  if isFound {
    color = select(min(formerColor, OVERFLOW), OVERFLOW, (flags & PINNED) != 0);
    if (flags & RESTED) != 0 { markDue(select(pairs[index].bodyA, pairs[index].bodyB, isRestingB), false); }
  }
  let hasChanged = ((flags ^ pairs[index].flags) & LASTING_FLAGS) != 0 || (flags & REPORTED) != 0 || plan.talliesAll != 0 || formerColor >= GHOST;
  contacts.tiles[ownPlace / TILE].entries[ownPlace % TILE] = Entry(ownPair, pairs[index].bodyA, pairs[index].bodyB, flags | select(0u, HAS_CHANGED, hasChanged));
  setColorAt(ownPlace, color, formerColor);
}

fn runOnPair(index: u32) {
  ownPair = index;
  ownPlace = NONE;
  let stored = pairs[index].flags;
  let states = vec2u(stateOf(pairs[index].bodyA), stateOf(pairs[index].bodyB));
  let isSolid = (stored & (SENSES | JOINT_FILTERED)) == 0;
  let isSimulated = any(((vec2u(stored) & vec2u(MOVABLE_A, MOVABLE_B)) != vec2u()) & (states == vec2u(AWAKE)));
  let wasTouching = (stored & TOUCHING) != 0 && plan.restartsTouches == 0 && plan.talliesImpulses != 0;
  var flags = (stored & (FIXED_FLAGS | MET | BEARS_LOAD)) | select(0u, WAS_TOUCHING, wasTouching);
  var hasChanged = pairs[index].color != APART || (stored & (MET | TOUCHING | PASSING)) != 0;
  var isFound: bool;
  if isSolid && !isSimulated {
    flags |= DORMANT | (stored & (PASSING | DROPPING | SWITCHED_OFF | RESTED));
    hasChanged &= (stored & DORMANT) == 0;
  } else if isSolid {
    flags |= select(0u, RESTED, any(states == vec2u(RESTING))) | select(0u, PINNED, any(states < vec2u(LABEL_LIMIT)));
    isFound = findContact(vec2u(pairs[index].colliderA, pairs[index].colliderB), true);
    flags |= select(0u, ownFlags, isFound);
  }
  if hasChanged || ((flags & REPORTED) != 0 && (flags & (DORMANT | SENSES)) != 0 && plan.talliesImpulses != 0) { claimPlace(false); }
  if ownPlace != NONE { writeEntry(flags, isFound, states.y == RESTING); }
}
