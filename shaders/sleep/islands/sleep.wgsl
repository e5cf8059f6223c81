// One thread per searched body: freezes it if it may rest, and puts it to sleep unless its island is restless. Writes only its own
// entries, and shortens paths atomically.

#import "./as-planted.wgsl"
#import "./forest.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read_write> velocities: array<vec4f>;

fn runOnBody(body: u32) {
  if !isSearched(body) { return; }
  let root = bodyOf(rootOf(keyOf(body)));
  let marks = atomicLoad(&islandMarks[root]);
  let state = &bodyStates[body];
  let isBorne = (marks & GROUNDED) != 0 && marks >= LEAST_RESTING * ONE_CALM && (atomicLoad(&islandMarks[body]) & (LOADED | BARRED)) == LOADED;
  let wait = select(TIME_TO_SLEEP, TIME_TO_REST, (marks & STIRRING) != 0);
  let isCalm = isStill(body, select(wait, TIME_TO_RING, (marks & (RINGING | BESIDE_RESTING)) == RINGING));
  if isBorne && isCalm && atomicLoad(&(*state).warmth) == 0 && all((*state).force == vec3f()) && properties[body].bodyType == DYNAMIC {
    atomicStore(&(*state).warmth, FROZEN);
    setMark(HAS_FROZEN, 1);
  }
  let rests = activities[body].island == RESTING;
  if (marks & RESTLESS) != 0 {
    if rests { setMark(MAY_REST, 1); }
    return;
  }
  activities[body] = Activity(vec3f(), islandOfRoot(root));
  velocities[body] = vec4f();
  (*state).wasAsleep = 1;
  setNews(body, select(u32(SLEPT), 0u, (*state).news == WOKE));
  if rests { markDue(body, false); }
}
