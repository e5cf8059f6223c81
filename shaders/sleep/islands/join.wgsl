// One thread per contact: joins the trees of its two bodies if either is still, and marks what it shows of them, atomically. A search of all bodies
// has a thread for each dormant pair too. Parents change only by atomic minimum. No thread waits for another, and no link is lost, so one
// dispatch finishes the labelling.

#import "../../narrow-phase/contact-list.wgsl"
#import "../rest.wgsl"
#import "./forest.wgsl"

var<storage, read> pairs: array<Pair>;
var<storage, read> contacts: Contacts;
var<storage, read> properties: array<BodyProperties>;

fn isDeep(entry: Entry) -> bool {
  let load = pairs[entry.pair].impulses.x + pairs[entry.pair].impulses.y;
  return load * (properties[entry.bodyA].inverseMass + properties[entry.bodyB].inverseMass) * plan.softness.compliance > DEEP_PRESS * plan.unit;
}

fn joinContact(place: u32) {
  let entry = entryAt(place);
  let isLoaded = colorAt(place) < GHOST && (pairs[entry.pair].flags & BEARS_LOAD) != 0;
  let isStrained = (entry.flags & RESTED) != 0 && restOf(entry.pair).strain != 0.0;
  var isBarred = (entry.flags & REPORTED) != 0 && (plan.reports & SOLVED) != 0;
  if plan.contactMask != 0 { isBarred |= ((properties[entry.bodyA].categories | properties[entry.bodyB].categories) & plan.contactMask) != 0; }
  var support = select(0u, ON_RESTING | BESIDE_RESTING, (entry.flags & RESTED) != 0);
  if activities[entry.bodyA].island != INERT && activities[entry.bodyB].island != INERT {
    join(entry.bodyA, entry.bodyB);
    if !(isStill(entry.bodyA, TIME_TO_SLEEP) && isStill(entry.bodyB, TIME_TO_SLEEP)) && isDeep(entry) { support |= RINGING; }
  } else if plainContactAt(place).frictions.x > 0.0 {
    support = ON_GROUND;
  }
  let marks = select(0u, LOADED | support, isLoaded) | select(0u, BARRED, isBarred) | select(0u, BARRED | RESTLESS, isStrained);
  addMarks(entry.bodyA, marks);
  addMarks(entry.bodyB, marks);
}

fn itemCount() -> u32 {
  return status.manifoldCount + select(0u, status.pairCount, markOf(WHOLE_AT) == plan.tick);
}

fn run(item: u32) {
  if item < status.manifoldCount {
    let place = entryIndexOf(item);
    let entry = entryAt(place);
    let isLive = colorAt(place) != APART && (entry.flags & DORMANT) == 0;
    if isLive && (isStill(entry.bodyA, TIME_TO_REST) || isStill(entry.bodyB, TIME_TO_REST)) { joinContact(place); }
  } else {
    let pair = pairs[item - status.manifoldCount];
    if pair.color != APART && (pair.flags & DORMANT) != 0 && isSearched(pair.bodyA) && isSearched(pair.bodyB) { unite(pair.bodyA, pair.bodyB); }
  }
}
