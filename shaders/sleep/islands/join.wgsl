// One thread per contact: joins the trees of its two bodies if either is still, and marks what it shows of them, atomically. A search of all bodies
// has a thread for each dormant pair too. Parents change only by atomic minimum. No thread waits for another, and no link is lost, so one
// dispatch finishes the labelling.

#import "../../broad-phase/pair-list.wgsl"
#import "../../narrow-phase/contact-list.wgsl"
#import "../../solver/state.wgsl"
#import "./forest.wgsl"

var<storage, read> pairs: array<Pair>;
var<storage, read> contacts: Contacts;
var<storage, read> impulses: array<Impulses>;
var<storage, read> properties: array<BodyProperties>;

fn joinContact(pair: Pair) {
  let isLoaded = pair.color < GHOST && any(impulses[pair.constraintIndex].normal > vec2f());
  let isStrained = (pair.flags & RESTED) != 0 && pair.restBytes >> 16 != 0;
  var isBarred = (pair.flags & REPORTED) != 0 && (plan.reports & SOLVED) != 0;
  if plan.contactMask != 0 { isBarred |= ((properties[pair.bodyA].categories | properties[pair.bodyB].categories) & plan.contactMask) != 0; }
  var support = select(0u, ON_RESTING, (pair.flags & RESTED) != 0);
  if activities[pair.bodyA].island != INERT && activities[pair.bodyB].island != INERT {
    join(pair.bodyA, pair.bodyB);
  } else if contacts.items[pair.contact].frictions.x > 0.0 {
    support = ON_GROUND;
  }
  let marks = select(0u, LOADED | support, isLoaded) | select(0u, BARRED, isBarred) | select(0u, BARRED | RESTLESS, isStrained);
  addMarks(pair.bodyA, marks);
  addMarks(pair.bodyB, marks);
}

fn itemCount() -> u32 {
  return status.manifoldCount + select(0u, status.pairCount, markOf(WHOLE_AT) == plan.tick);
}

fn run(item: u32) {
  let isListed = item < status.manifoldCount;
  var index = item - status.manifoldCount;
  if isListed { index = contacts.items[entryIndexOf(item)].pair; }
  if pairs[index].color != APART && ((pairs[index].flags & DORMANT) == 0) == isListed {
    let a = pairs[index].bodyA;
    let b = pairs[index].bodyB;
    if !isListed {
      if isSearched(a) && isSearched(b) { unite(a, b); }
    } else if isStill(a, TIME_TO_REST) || isStill(b, TIME_TO_REST) {
      joinContact(pairs[index]);
    }
  }
}
