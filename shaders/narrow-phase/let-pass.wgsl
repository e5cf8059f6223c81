// One thread per contact: takes it away if its pair is passing through a one-way collider. Writes only its own entry, and stamps
// the two bodies atomically.
// Twin: narrow-phase/one-way.ts

#import "../model/body-states.wgsl"
#import "./each-found.wgsl"
#import "./one-way.wgsl"
#import "./write-contact.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read> activities: array<Activity>;
var<storage, read> pairs: array<Pair>;
var<storage, read_write> contacts: Contacts;

fn runOnContact(item: u32, place: u32) {
  let entry = entryAt(place);
  let pair = pairs[entry.pair];
  let a = pair.colliderA;
  let b = pair.colliderB;
  if isSolved(place) && ((colliders[a].flags | colliders[b].flags) & ONE_WAY) != 0 {
    let contact = plainContactAt(place);
    let moved = activities[pair.bodyB].deltaPosition.xy - activities[pair.bodyA].deltaPosition.xy;
    // The body that meets the one-way collider says how it began, unless the contact has been solid.
    let stamp = atomicLoad(&bodyStates[select(pair.bodyA, pair.bodyB, (colliders[a].flags & ONE_WAY) != 0)].beganAt);
    let began = select(0u, PASSING | ((stamp & 1) * DROPPING), stamp / 2 == plan.tick && pair.color == APART);
    let gap = min(contact.separations.x, contact.separations.y);
    let passage = passageOf(pair.flags, began, a, b, contact.normal, gap, moved);
    if passage != 0 {
      setFlagsAt(place, (entry.flags & ~(SLIDES_A | SLIDES_B | KEPT_BOTH)) | passage | HAS_CHANGED);
      recolor(place, APART);
      atomicStore(&bodyStates[pair.bodyA].passingAt, plan.tick);
      atomicStore(&bodyStates[pair.bodyB].passingAt, plan.tick);
    }
  }
}
